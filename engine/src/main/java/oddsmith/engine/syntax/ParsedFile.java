package oddsmith.engine.syntax;

import java.util.List;
import java.util.Set;
import oddsmith.engine.source.SourceFile;

/**
 * The declarations of one file that could be read.
 *
 * @param unreadWords the words of those that couldn't, any of which may have been a name
 * @param fingerprint a hash of the words and marks, blind to comments, spacing and encoding
 */
public record ParsedFile(
    SourceFile source, List<Declaration> declarations, Set<String> unreadWords, long fingerprint) {}
