package oddsmith.engine.syntax;

import java.util.List;
import java.util.Set;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;

/**
 * The declarations of one file that could be read.
 *
 * @param extents the whole text of each declaration
 * @param unreadWords the words of those that couldn't, any of which may have been a name
 * @param fingerprint a hash of the words and marks, blind to comments, spacing and encoding
 * @param words how many words, marks and lines it has
 */
public record ParsedFile(
    SourceFile source,
    List<Declaration> declarations,
    List<Span> extents,
    Set<String> unreadWords,
    long fingerprint,
    int words) {
  /** The same file, once its declarations have the rows of the files that they name. */
  public ParsedFile filled(List<Declaration> withRows, long hash) {
    return new ParsedFile(source, withRows, extents, unreadWords, hash, words);
  }

  public static Diagnostic tooManyWords() {
    return Diagnostic.error(
        "the pack has more words, marks and lines than the limit of "
            + Spelling.number(Limits.WORDS_IN_A_PACK));
  }
}
