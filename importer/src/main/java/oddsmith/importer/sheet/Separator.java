package oddsmith.importer.sheet;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import oddsmith.engine.source.SourceFile;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RowWeight;

/** The column delimiter of a text file. Pasted lines have only a gap after each roll. */
enum Separator {
  TAB('\t'),
  BAR('|'),
  SEMICOLON(';'),
  COMMA(','),
  GAP(' ');

  private static final int SAMPLE_LINES = 200;

  final char mark;

  Separator(char mark) {
    this.mark = mark;
  }

  /**
   * The one that sets a roll or a weight apart on the most lines, of the first that have a digit.
   */
  static Separator of(SourceFile file) {
    List<String> sample =
        file.text()
            .lines()
            .filter(line -> line.chars().anyMatch(Character::isDigit))
            .limit(SAMPLE_LINES)
            .toList();
    // The first of equals wins. `1,2 Goblins` is two rolls in a post, and two cells in a CSV file.
    boolean csv = file.name().toLowerCase(Locale.ROOT).endsWith(".csv");
    List<Separator> order =
        csv ? List.of(TAB, BAR, SEMICOLON, COMMA, GAP) : List.of(TAB, BAR, SEMICOLON, GAP, COMMA);
    Separator best =
        Collections.max(
            order,
            Comparator.comparingLong(
                separator -> sample.stream().filter(separator::setsANumberApart).count()));
    if (sample.stream().anyMatch(best::setsANumberApart)) {
      return best;
    }
    // With no numbers to go by, a comma outside a CSV file is part of a sentence.
    List<String> lines =
        file.text().lines().filter(line -> !line.isBlank()).limit(SAMPLE_LINES).toList();
    return order.stream()
        .filter(one -> one == TAB || one == BAR || (csv && one != GAP))
        .filter(
            one ->
                2 * lines.stream().filter(line -> line.strip().indexOf(one.mark) >= 0).count()
                    > lines.size())
        .findFirst()
        .orElse(csv ? TAB : GAP);
  }

  private boolean setsANumberApart(String line) {
    if (this == GAP) {
      return PastedLines.startsWithARoll(line) || PastedCells.hasAWeight(line);
    }
    return line.indexOf(mark) >= 0
        && Arrays.stream(line.split(Pattern.quote(String.valueOf(mark)), CellGrid.COLUMNS))
            .map(field -> PastedLines.unmarked(field).replace("\"", "").strip())
            .anyMatch(field -> RollRangeParser.areIn(field) || RowWeight.of(field).isPresent());
  }
}
