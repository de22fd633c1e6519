package oddsmith.importer.layout;

import org.jspecify.annotations.Nullable;

/**
 * A file to read charts from, and what the user has said about it.
 *
 * @param file what messages call it
 * @param sheet the name of a sheet, or the title of a table
 * @param weights the name of a column, or {@link #EQUAL}
 * @param forAPack whether a pack reads it in place, and so needs rolls and gives its own dice
 */
public record ImportRequest(
    String file,
    @Nullable String sheet,
    @Nullable String column,
    @Nullable String dice,
    @Nullable String weights,
    boolean forAPack) {
  public static final String EQUAL = "equal";

  public boolean weighsEqually() {
    return EQUAL.equalsIgnoreCase(weights);
  }

  /** A flag as it would be typed, with its value in quotes if a shell needs them. */
  public static String flag(String name, String value) {
    String quoted =
        value.matches("[^\"$`\\\\!]*")
            ? '"' + value + '"'
            : "'" + value.replace("'", "'\\''") + "'";
    return "`--" + name + " " + (value.matches("\\w+") ? value : quoted) + "`";
  }
}
