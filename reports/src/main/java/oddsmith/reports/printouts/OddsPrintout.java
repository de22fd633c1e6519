package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What {@code odds} prints: a run for each expression, whose one figure is its value. */
public record OddsPrintout(List<String> expressions, List<Run> runs) implements Printout {
  private static final int MOST_ROWS = 120;

  @Override
  public Document document() {
    return runs.size() == 1 ? single(runs.get(0)).build() : sideBySide().build();
  }

  private DocumentBuilder single(Run run) {
    Summary value = value(run);
    DocumentBuilder page = Document.titled(expressions.get(0));
    page.paragraph(
        value.isInt()
            ? DistributionTable.meanAndSd(value)
            : value.isEnum() ? "" : "Chance " + Numbers.withInterval(value.mean()),
        value.isInt() ? DistributionTable.percentiles(value) : "");
    return DistributionTable.add(page, value, MOST_ROWS)
        .paragraph(Labels.howFound(run), Labels.unsettled(run));
  }

  private DocumentBuilder sideBySide() {
    DocumentBuilder page = Document.titled(String.join(" against ", expressions));
    List<String> methods = runs.stream().map(Labels::howFound).toList();
    page.paragraph(
        Set.copyOf(methods).size() == 1
            ? new String[] {methods.get(0)}
            : IntStream.range(0, runs.size())
                .mapToObj(i -> expressions.get(i) + ": " + methods.get(i))
                .toArray(String[]::new));
    TextTable spread = columns(new TextTable().words(""));
    List<Summary> numbers = runs.stream().map(OddsPrintout::value).filter(Summary::isInt).toList();
    if (numbers.size() < runs.size()) {
      spread.row(row("Chance", one -> one.isInt() ? "" : Numbers.withInterval(one.mean())));
    }
    if (numbers.isEmpty()) {
      return page.table(spread);
    }
    spread.row(ofNumbers("Mean", one -> Numbers.withInterval(one.mean())));
    spread.row(ofNumbers("Standard deviation", one -> Numbers.withInterval(one.sd())));
    for (int percent : DistributionTable.PERCENTILES) {
      String name = percent == 50 ? "Median" : percent + "th percentile";
      spread.row(ofNumbers(name, one -> NumberText.percentile(one, percent)));
    }
    List<Range> bins = DistributionTable.bins(numbers, MOST_ROWS);
    return page.table(spread)
        .table(chances("Exactly", bins, bin -> bin::contains))
        .table(chances("At least", bins, bin -> value -> value >= bin.low()))
        .table(chances("At most", bins, bin -> value -> value <= bin.high()))
        .paragraph(DistributionTable.note(bins));
  }

  private TextTable chances(String heading, List<Range> bins, Function<Range, IntPredicate> test) {
    TextTable table = columns(new TextTable().figures(heading));
    for (Range bin : bins) {
      table.row(
          ofNumbers(
              DistributionTable.label(bin),
              one -> NumberText.compact(one.chance(test.apply(bin)))));
    }
    return table;
  }

  private TextTable columns(TextTable first) {
    return first.mayBreakAfterThese().figures(expressions.toArray(String[]::new));
  }

  private List<String> ofNumbers(String name, Function<Summary, String> cell) {
    return row(name, one -> one.isInt() ? cell.apply(one) : "");
  }

  private List<String> row(String name, Function<Summary, String> cell) {
    return Stream.concat(Stream.of(name), runs.stream().map(OddsPrintout::value).map(cell))
        .toList();
  }

  private static Summary value(Run run) {
    return run.summaries().get(0);
  }

  @Override
  public Iterable<List<Object>> rows() {
    RunRows rows = new RunRows("expression");
    for (int i = 0; i < runs.size(); i++) {
      rows.add(expressions.get(i), value(runs.get(i)), runs.get(i));
    }
    return rows.rows();
  }

  @Override
  public Record json() {
    List<RunJson> all = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      all.add(RunJson.of(runs.get(i), List.of(), expressions.get(i)));
    }
    if (all.size() == 1) {
      return all.get(0);
    }
    return new OddsJson(
        new Header(ParsedPack.ofText("odds", String.join("\n#", expressions)).hash()), all);
  }

  private record OddsJson(Header header, List<RunJson> runs) {}
}
