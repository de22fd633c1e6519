package oddsmith.importer.playtests;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.Limits;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Playtests.IgnoredColumn;
import oddsmith.engine.program.Playtests.Playtest;
import oddsmith.engine.program.Playtests.SettingColumn;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.importer.playtests.SheetHeadings.Meaning;
import oddsmith.importer.playtests.SheetHeadings.OfFigure;
import oddsmith.importer.playtests.SheetHeadings.OfSetting;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellValues;
import oddsmith.importer.sheet.DataSheet;
import org.jspecify.annotations.Nullable;

/** Reads a sheet with a row for each game, whose columns name settings and reports. */
public final class PlaytestReader {
  private record Column(int place, Meaning meaning, CellValues values) {}

  private final Function<Settings, Program> programs;
  private final String file;
  private final SheetHeadings headings;
  private final DataSheet sheet;
  private final List<Column> columns = new ArrayList<>();
  private final List<IgnoredColumn> ignored = new ArrayList<>();
  private final Set<Settings> checked = new HashSet<>();
  private final Diagnostics problems = new Diagnostics();

  private PlaytestReader(
      Function<Settings, Program> programs, byte[] bytes, String file, @Nullable String sheetName) {
    this.programs = programs;
    this.file = file;
    SheetHeadings known = new SheetHeadings(programs.apply(Settings.NONE));
    this.headings = known;
    this.sheet = DataSheet.read(bytes, file, sheetName, text -> known.meaningOf(text).isPresent());
  }

  /** Reads a file, for a scenario that is given as its program under any further settings. */
  public static Playtests read(
      Function<Settings, Program> programs, Path file, @Nullable String sheet) {
    String name = file.toString();
    return read(programs, TextFiles.bytes(file, name, Limits.FILE_BYTES), name, sheet);
  }

  /** Reads a file's bytes. A sheet is named only for a workbook. */
  public static Playtests read(
      Function<Settings, Program> programs, byte[] bytes, String file, @Nullable String sheet) {
    return new PlaytestReader(programs, bytes, file, sheet).read();
  }

  private Playtests read() {
    matchHeadings();
    List<Playtest> all = sheet.rows().stream().map(this::game).toList();
    problems.throwIfAnyErrors();
    List<Playtest> games = all.stream().filter(game -> !game.recorded().isEmpty()).toList();
    if (games.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error("`" + file + "` has no game with a report filled in")
              .help("under the headings, give each game a row"));
    }
    List<SettingColumn> settings = new ArrayList<>();
    List<Figure> figures = new ArrayList<>();
    for (Column column : columns) {
      if (!(column.meaning instanceof OfFigure report)) {
        settings.add(
            new SettingColumn(column.meaning.name(), ((OfSetting) column.meaning).usual()));
      } else if (games.stream().anyMatch(game -> game.recorded().containsKey(report.figure()))) {
        figures.add(report.figure());
      }
    }
    return new Playtests(file, settings, figures, games, ignored, notes(all, games, figures));
  }

  private void matchHeadings() {
    Map<String, Cell> seen = new HashMap<>();
    for (int place = 0; place < sheet.headings().size(); place++) {
      Cell heading = sheet.headings().get(place);
      String text = Cell.brief(heading.text());
      Optional<Meaning> meaning = headings.meaningOf(heading.text());
      List<Cell> cells = sheet.column(place);
      if (meaning.isPresent()) {
        Cell earlier = seen.put(meaning.get().name(), heading);
        if (earlier != null) {
          throw new DiagnosticException(
              Diagnostic.error(heading.span(), "two columns hold `" + meaning.get().name() + "`")
                  .see(earlier.span(), "the first is here"));
        }
        columns.add(
            new Column(place, meaning.get(), new CellValues(text, meaning.get().type(), cells)));
      } else if (!text.isEmpty() || !cells.stream().allMatch(Cell::saysNothing)) {
        ignored.add(new IgnoredColumn(text, headings.meantBy(heading.text()).orElse(null)));
      }
    }
    if (columns.stream().noneMatch(column -> column.meaning instanceof OfFigure)) {
      throw new DiagnosticException(noReport());
    }
  }

  private Diagnostic noReport() {
    Diagnostic error =
        Diagnostic.error(
            sheet.headings().get(0).span(),
            "no heading in `"
                + file
                + "` names a report of `"
                + headings.program().scenario()
                + "`");
    for (IgnoredColumn column : ignored) {
      if (column.meant() != null) {
        error =
            error.help("for `" + column.heading() + "`, did you mean `" + column.meant() + "`?");
      }
    }
    List<String> examples = headings.reportExamples().stream().map(one -> "`" + one + "`").toList();
    return examples.isEmpty()
        ? error.note("it has no reports")
        : error.help("head a column " + Spelling.list(examples, "or"));
  }

  private Playtest game(List<Cell> row) {
    // A merged cell has the line of its first row.
    int line = row.stream().mapToInt(cell -> cell.span().line()).max().orElseThrow();
    Playtest game = new Playtest(line, new LinkedHashMap<>(), new LinkedHashMap<>());
    for (Column column : columns) {
      Cell cell = row.get(column.place);
      try {
        column.values.read(cell).ifPresent(value -> enter(game, column, cell, value));
      } catch (DiagnosticException bad) {
        problems.add(
            column.meaning instanceof OfFigure || !isAllWords(column)
                ? bad.diagnostics().get(0)
                : misnamed(column));
      }
    }
    return game;
  }

  private boolean isAllWords(Column column) {
    return column.meaning.type().equals(Type.INT)
        && sheet.column(column.place).stream().noneMatch(cell -> cell.text().matches(".*\\d.*"));
  }

  /** A column of the players' names, in a game with an input that counts them. */
  private Diagnostic misnamed(Column column) {
    Cell first =
        sheet.column(column.place).stream()
            .filter(one -> !one.saysNothing())
            .findFirst()
            .orElseThrow();
    return column
        .values
        .fault(first, "isn't a whole number")
        .help(
            "if the column isn't the setting `"
                + column.meaning.name()
                + "`, give it another heading");
  }

  private void enter(Playtest game, Column column, Cell cell, int value) {
    if (column.meaning instanceof OfFigure report) {
      game.recorded().put(report.figure(), value);
      return;
    }
    Datum setting = new Datum(column.meaning.type(), value);
    game.settings().put(column.meaning.name(), setting);
    // With the cells to its left, since one setting may give another its range.
    if (!checked.contains(game.changes())) {
      try {
        Objects.requireNonNull(programs.apply(game.changes()));
        checked.add(game.changes());
      } catch (DiagnosticException refused) {
        game.settings().remove(column.meaning.name());
        throw new DiagnosticException(
            column.values.fault(cell, "can't be set").note(refused.diagnostics().get(0).message()));
      }
    }
  }

  private List<String> notes(List<Playtest> all, List<Playtest> games, List<Figure> figures) {
    List<String> notes = new ArrayList<>();
    if (!sheet.totals().isEmpty()) {
      List<Integer> rows = sheet.totals().stream().map(cell -> cell.span().line()).toList();
      notes.add("Passed over as totals: " + rows(rows) + ".");
    }
    List<Integer> empty =
        all.stream().filter(game -> game.recorded().isEmpty()).map(Playtest::row).toList();
    if (!empty.isEmpty()) {
      notes.add("Passed over, with no report filled in: " + rows(empty) + ".");
    }
    for (Figure figure : figures) {
      List<Integer> cells =
          games.stream().map(game -> game.recorded().getOrDefault(figure, -1)).toList();
      if (figure.report().type().equals(Type.BOOL) && !cells.contains(0) && cells.contains(-1)) {
        notes.add(
            "`%s` is yes wherever it is filled in. An empty cell means not recorded, so write no where that is meant."
                .formatted(figure.name()));
      }
    }
    return notes;
  }

  private static String rows(List<Integer> rows) {
    return (rows.size() == 1 ? "row " : "rows ") + Spelling.list(rows, "and");
  }
}
