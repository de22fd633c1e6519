package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import oddsmith.engine.types.Range;
import oddsmith.experiments.stats.Fractions;
import oddsmith.importer.chart.ChartText;
import oddsmith.importer.chart.ImportedChart;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.reports.model.Document;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.render.text.Csv;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What {@code import} prints: rules for people, and each range's odds for scripts. */
public record ImportPrintout(List<ImportedChart> charts, ChartText rules) implements Printout {
  @Override
  public Document document() {
    return Document.untitled().verbatim(rules.lines()).build();
  }

  @Override
  public Iterable<List<Object>> rows() {
    boolean several = charts.size() > 1;
    boolean paired = charts.stream().anyMatch(ImportPrintout::takesTwoRolls);
    List<List<Object>> rows =
        Csv.headed("from,to,label,chance" + (paired ? ",rolls" : "") + (several ? ",chart" : ""));
    for (int i = 0; i < charts.size(); i++) {
      for (RangeJson range : ranges(charts.get(i))) {
        List<Object> row =
            new ArrayList<>(List.of(range.from, range.to, range.label, range.chance));
        if (paired) {
          row.add(Objects.requireNonNullElse(range.rolls, ""));
        }
        if (several) {
          row.add(rules.names().get(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static boolean takesTwoRolls(ImportedChart chart) {
    return chart.source().numbering().basis() == ChartFile.Basis.TWO_ROLLS;
  }

  /** A row that takes two rolls stays one row, as in its file, though its rolls have gaps. */
  private static List<RangeJson> ranges(ImportedChart chart) {
    List<RangeJson> rows = new ArrayList<>();
    boolean paired = takesTwoRolls(chart);
    for (ChartFile.Entry entry : chart.entries()) {
      for (List<Range> ranges :
          paired ? List.of(entry.ranges()) : entry.ranges().stream().map(List::of).toList()) {
        Range closed = chart.closed(RollSpans.hull(ranges));
        BigFraction chance =
            ranges.stream().map(chart::chance).reduce(BigFraction.ZERO, BigFraction::add);
        rows.add(
            new RangeJson(
                closed.low(),
                closed.high(),
                entry.value().label(),
                Fractions.quotient(chance),
                paired ? ChartText.rolls(entry) : null));
      }
    }
    return rows;
  }

  @Override
  public Record json() {
    List<ChartJson> all = new ArrayList<>();
    for (ImportedChart chart : charts) {
      String argument = chart.dice().argument();
      all.add(
          new ChartJson(
              rules.names().get(all.size()),
              chart.title(),
              chart.dice().rolled(),
              argument.isEmpty() ? null : argument,
              ranges(chart)));
    }
    ChartJson first = all.get(0);
    return new ImportJson(
        new Header(null), first.dice, first.argument, first.rows, all.size() > 1 ? all : null);
  }

  /** The first chart, and where there are more, all of them. */
  private record ImportJson(
      Header header,
      String dice,
      @Nullable String argument,
      List<RangeJson> rows,
      @Nullable List<ChartJson> charts) {}

  private record ChartJson(
      String name, String title, String dice, @Nullable String argument, List<RangeJson> rows) {}

  private record RangeJson(int from, int to, String label, double chance, @Nullable String rolls) {}
}
