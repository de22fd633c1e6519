package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.types.Range;
import oddsmith.experiments.stats.Fractions;
import oddsmith.importer.chart.ChartText;
import oddsmith.importer.chart.ImportedChart;
import oddsmith.importer.sheet.ChartFile;
import oddsmith.reports.model.Document;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.render.text.Csv;

/** What {@code import} prints: rules for people, and each range's odds for scripts. */
public record ImportPrintout(ImportedChart chart) implements Printout {
  @Override
  public Document document() {
    return Document.untitled().verbatim(ChartText.of(chart)).build();
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = Csv.headed("from,to,label,chance");
    ranges().forEach(row -> rows.add(List.of(row.from, row.to, row.label, row.chance)));
    return rows;
  }

  private List<RangeJson> ranges() {
    List<RangeJson> rows = new ArrayList<>();
    for (ChartFile.Entry entry : chart.entries()) {
      for (Range range : entry.ranges()) {
        Range closed = chart.closed(range);
        double chance = Fractions.quotient(chart.chance(range));
        rows.add(new RangeJson(closed.low(), closed.high(), entry.value().label(), chance));
      }
    }
    return rows;
  }

  @Override
  public Record json() {
    return new ImportJson(new Header(null), chart.dice(), ranges());
  }

  private record ImportJson(Header header, String dice, List<RangeJson> rows) {}

  private record RangeJson(int from, int to, String label, double chance) {}
}
