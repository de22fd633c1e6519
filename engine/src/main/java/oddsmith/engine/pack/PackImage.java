package oddsmith.engine.pack;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * All that was read to load a pack and its overlays, so that another process can load the same with
 * no files.
 *
 * @param libraries the Java libraries that it uses, by name
 */
public record PackImage(String name, List<String> libraries, List<LayerImage> layers)
    implements Serializable {

  record LayerImage(String library, boolean overlay, List<FileImage> files)
      implements Serializable {}

  /**
   * One file of rules.
   *
   * @param attachments the files that it reads rows from, by the names that it gives them
   */
  record FileImage(
      String name, String text, boolean isExpression, Map<String, Attachment> attachments)
      implements Serializable {}

  /** A file of rows, and what errors call it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  record Attachment(String shown, byte[] bytes) implements Serializable {}

  public ParsedPack load() {
    return ImportResolver.ofImage(this);
  }
}
