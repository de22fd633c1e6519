package oddsmith.engine.program;

import java.util.List;
import java.util.Map;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * Games that were really played.
 *
 * @param file the name that messages call the sheet by
 * @param settings those that it has columns for
 * @param figures the figures that some game recorded, in the sheet's order
 * @param ignored the columns that name neither
 * @param notes what else was passed over, or may be a slip, as sentences
 */
public record Playtests(
    String file,
    List<SettingColumn> settings,
    List<Figure> figures,
    List<Playtest> games,
    List<IgnoredColumn> ignored,
    List<String> notes) {

  /**
   * One game.
   *
   * @param row its row in the sheet
   * @param settings the settings whose cells are filled, in the sheet's order
   * @param recorded the values of the figures whose cells are filled, in the same order
   */
  public record Playtest(int row, Map<String, Datum> settings, Map<Figure, Integer> recorded) {
    public Settings changes() {
      return new Settings(
          settings.entrySet().stream()
              .map(one -> new Settings.Change(one.getKey(), one.getValue().written()))
              .toList());
    }
  }

  /** A setting, or one item of a table, with the value that it has where its cell is empty. */
  public record SettingColumn(String name, Datum usual) {}

  /** A column that wasn't read, and the heading that may have been meant. */
  public record IgnoredColumn(String heading, @Nullable String meant) {}
}
