package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.GridFile;

/**
 * Reads the charts of a file. It is cut into grids of cells ({@link GridFile}), those into tables
 * ({@link TableSplitter}), and each table is read by its {@link Layout}.
 */
public final class ChartFinder {
  static final int MOST_TABLES = 500;

  private final ImportRequest request;

  /** The file's tables by their titles, which are all different. */
  private final Map<String, SheetTable> tables = new LinkedHashMap<>();

  private final List<String> notes = new ArrayList<>();

  private ChartFinder(ImportRequest request) {
    this.request = request;
  }

  /** At least one chart, in the order of the file. */
  public static List<ChartFile> read(byte[] bytes, ImportRequest request) {
    return new ChartFinder(request).charts(GridFile.read(bytes, request.file(), request.sheet()));
  }

  private List<ChartFile> charts(List<CellGrid> grids) {
    String sheet = request.sheet();
    boolean isWorkbook = grids.stream().anyMatch(grid -> !grid.name().isEmpty());
    boolean byTitle =
        sheet != null && !(isWorkbook && grids.get(0).name().equalsIgnoreCase(sheet.strip()));
    TableSplitter splitter = new TableSplitter(request);
    if (isWorkbook) {
      (byTitle ? grids : List.of(onlySheet(grids)))
          .forEach(grid -> name(splitter.split(List.of(grid))));
    } else {
      name(splitter.split(grids));
    }
    if (tables.isEmpty()) {
      throw RollLayout.noChart(request.file());
    }
    Collection<String> titles =
        sheet != null && byTitle ? List.of(titled(sheet, grids)) : tables.keySet();
    List<ChartFile> charts = new ArrayList<>();
    Diagnostics problems = new Diagnostics();
    for (String title : titles) {
      try {
        charts.addAll(chartsOf(title));
      } catch (DiagnosticException fault) {
        fault
            .diagnostics()
            .forEach(one -> problems.add(titles.size() > 1 ? inTable(one, title, request) : one));
      }
    }
    problems.throwIfAnyErrors();
    return charts;
  }

  private List<ChartFile> chartsOf(String title) {
    SheetTable table = Objects.requireNonNull(tables.get(title));
    String within =
        tables.keySet().stream()
            .filter(other -> Objects.equals(tables.get(other), table.outer()))
            .findFirst()
            .orElse("");
    ChartFile.TableName name = new ChartFile.TableName(tables.size() > 1 ? title : "", within);
    SheetTable first = tables.values().iterator().next();
    List<String> preamble =
        first.equals(table) || table.outer() != null ? List.of() : first.linesAbove();
    List<ChartDraft> drafts = Layout.of(table.grid(), request).read();
    drafts.get(0).notes.addAll(notes);
    return drafts.stream().map(draft -> draft.finish(name, preamble)).toList();
  }

  /** Says which of a file's tables a fault is in. */
  public static Diagnostic inTable(Diagnostic fault, String title, ImportRequest request) {
    return fault.note(
        "this is in the table `%s`, which %s reads alone"
            .formatted(
                title,
                request.forAPack()
                    ? "`sheet \"" + title + "\"`"
                    : ImportRequest.flag("table", title)));
  }

  private void name(List<SheetTable> found) {
    for (int i = 0; i < found.size(); i++) {
      SheetTable table = found.get(i);
      String name = table.name().orElse((table.grid().name() + " " + (i + 1)).strip());
      Set<String> taken =
          tables.keySet().stream()
              .map(one -> one.toLowerCase(Locale.ROOT))
              .collect(Collectors.toSet());
      String title = name;
      for (int number = 2; taken.contains(title.toLowerCase(Locale.ROOT)); number++) {
        title = name + " " + number;
      }
      if (tables.size() == MOST_TABLES) {
        throw tooMany(request);
      }
      tables.put(title, table);
    }
  }

  static DiagnosticException tooMany(ImportRequest request) {
    return new DiagnosticException(
        "`" + request.file() + "` has more tables than the limit of " + MOST_TABLES);
  }

  private String titled(String wanted, List<CellGrid> grids) {
    List<String> sheets =
        grids.stream().map(CellGrid::name).filter(name -> !name.isEmpty()).toList();
    return tables.keySet().stream()
        .filter(wanted.strip()::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            "`%s` has no sheet or table `%s`".formatted(request.file(), wanted))
                        .suggestOrList(
                            wanted,
                            Stream.concat(sheets.stream(), tables.keySet().stream()).toList())));
  }

  /** The one that looks most like a chart. */
  private CellGrid onlySheet(List<CellGrid> sheets) {
    Map<Integer, List<CellGrid>> byLooks =
        sheets.stream().collect(Collectors.groupingBy(ChartFinder::looks));
    int best = Collections.max(byLooks.keySet());
    List<CellGrid> likely = byLooks.getOrDefault(best, sheets);
    if (likely.size() > 1 && best > 0) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`%s` has %s on the sheets %s"
                      .formatted(
                          request.file(),
                          best > 1 ? "charts" : "rows",
                          Spelling.list(
                              likely.stream().map(grid -> "`" + grid.name() + "`").toList(),
                              "and")))
              .help(
                  "name one: `--sheet NAME` for `import`, or `sheet \"NAME\"` after the file in a pack"));
    } else if (sheets.stream().filter(grid -> grid.fit() > 1).count() > 1) {
      notes.add("read the sheet `" + likely.get(0).name() + "`; `--sheet` names another");
    }
    return likely.get(0);
  }

  private static int looks(CellGrid sheet) {
    if (TableSplitter.isChart(sheet)) {
      return 4;
    }
    return sheet.fit() > 0 ? Math.min(sheet.fit(), 2) + 1 : Math.min(sheet.height(), 1);
  }
}
