package oddsmith.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a handout says of a row, a modifier or a part of a section. No trial reads it.
 *
 * @param favour the word after {@code as}
 */
public record Words(List<Sentence> sentences, @Nullable Name favour) {
  public static final Words NONE = new Words(List.of(), null);

  /** One text in quotes, and the test that it must pass to be printed. */
  public record Sentence(Template text, @Nullable Expression condition) {}
}
