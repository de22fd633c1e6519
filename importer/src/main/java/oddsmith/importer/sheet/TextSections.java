package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import oddsmith.engine.source.SourceFile;
import oddsmith.importer.rolls.DiceMention;

/** Cuts a post at its headings, if its charts aren't all written in one way. */
final class TextSections {
  private static final Pattern HEADING = Pattern.compile("(?m)^(?=#{1,6} )");
  private static final Pattern ITEM = Pattern.compile("(?m)^[*•+-] ");
  private static final int MOST_SECTIONS = 200;

  private TextSections() {}

  /**
   * A grid for each section with a chart, or else one for the whole text.
   *
   * @param anyList whether a list among tables is a chart even if it names no dice
   */
  static List<CellGrid> of(SourceFile file, boolean anyList) {
    CellGrid whole = TextGrids.of(file);
    String[] sections = HEADING.split(file.text(), -1);
    Separator usual = Separator.of(file);
    if (sections.length < 2
        || sections.length > MOST_SECTIONS
        || whole.fit() == 0
        || (usual != Separator.BAR && usual != Separator.GAP)) {
      return List.of(whole);
    }
    List<CellGrid> grids = new ArrayList<>();
    boolean mixed = false;
    int linesAbove = 0;
    for (String text : sections) {
      SourceFile section = new SourceFile(file.name(), "\n".repeat(linesAbove) + text);
      linesAbove += (int) text.lines().count();
      Separator own = Separator.of(section);
      CellGrid grid = TextGrids.of(section);
      boolean namesDice =
          DiceMention.in(text.lines().filter(line -> !line.isBlank()).limit(2).toList()).stream()
              .anyMatch(DiceMention::naming);
      boolean unusual = grid.fit() == 0 ? ITEM.matcher(text).results().count() > 1 : own != usual;
      if (unusual && (anyList || namesDice || own == Separator.BAR)) {
        mixed = true;
        grids.add(grid);
      } else if (own == usual && (grid.fit() > 0 || own == Separator.BAR)) {
        grids.add(grid);
      }
    }
    return mixed ? grids : List.of(whole);
  }
}
