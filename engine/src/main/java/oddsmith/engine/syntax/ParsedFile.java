package oddsmith.engine.syntax;

import java.util.List;
import java.util.Set;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;

/**
 * The declarations of one file that could be read.
 *
 * @param extents the whole text of each declaration
 * @param unreadWords the words of those that couldn't, any of which may have been a name
 * @param fingerprint a hash of the words and marks, blind to comments, spacing and encoding
 */
public record ParsedFile(
    SourceFile source,
    List<Declaration> declarations,
    List<Span> extents,
    Set<String> unreadWords,
    long fingerprint) {}
