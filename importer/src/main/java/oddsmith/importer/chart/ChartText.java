package oddsmith.importer.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.sheet.Cell;

/**
 * Writes imported charts as rules: for each table an enum of its labels, and charts that give one.
 */
public final class ChartText {
  private final List<ImportedChart> charts;

  /** What each table's charts and enum are named after. */
  private final Map<ChartFile.TableName, String> tables = new LinkedHashMap<>();

  private final List<String> names = new ArrayList<>();

  /** A member can't have the name of a chart or of an argument. */
  private final Set<String> reserved = new HashSet<>(Set.of("roll"));

  private final RuleNames types = new RuleNames(Set.of());
  private final List<String> lines = new ArrayList<>();

  /** Names the charts of this file. */
  public ChartText(String file, List<ImportedChart> charts) {
    this.charts = charts;
    String stem = file.replaceAll("^.*[/\\\\]", "").replaceAll("\\.[^.]*$", "");
    charts.forEach(chart -> reserved.add(chart.dice().argument()));
    RuleNames free = new RuleNames(reserved);
    for (ImportedChart chart : charts) {
      String table =
          tables.computeIfAbsent(chart.source().table(), name -> free.fresh(nameOf(name, stem)));
      String column = chart.source().column();
      names.add(
          column.isEmpty()
              ? table
              : free.fresh(table + "_" + RuleNames.of("x " + column, "").replaceFirst("^x_?", "")));
    }
    reserved.addAll(names);
    tables.forEach(this::write);
  }

  private String nameOf(ChartFile.TableName table, String stem) {
    String title = table.title();
    boolean alone =
        charts.stream()
            .map(chart -> chart.source().table())
            .allMatch(other -> other.equals(table) || !other.within().isEmpty());
    String name =
        RuleNames.of(title.matches("\\d*") ? stem + (alone ? "" : " " + title) : title, "imported");
    // The row that it stands under has the plain name.
    return table.within().isEmpty() ? name : name + "_chart";
  }

  /** The name of each chart, in order. */
  public List<String> names() {
    return names;
  }

  public List<String> lines() {
    return lines.subList(0, lines.size() - 1);
  }

  private void write(ChartFile.TableName table, String base) {
    List<Integer> own =
        IntStream.range(0, charts.size())
            .filter(i -> charts.get(i).source().table().equals(table))
            .boxed()
            .toList();
    Map<String, String> members = new LinkedHashMap<>();
    RuleNames free = new RuleNames(reserved);
    own.stream()
        .map(charts::get)
        .filter(chart -> !givesNumbers(chart))
        .flatMap(chart -> chart.entries().stream())
        .forEach(
            entry ->
                members.computeIfAbsent(
                    entry.value().label(),
                    label ->
                        free.fresh(
                            RuleNames.of(
                                label, entry.value().saysNothing() ? "nothing" : "result"))));
    String type =
        types.fresh(
            Arrays.stream(base.split("_")).map(Spelling::inWords).collect(Collectors.joining())
                + "Result");
    if (!members.isEmpty()) {
      lines.add("enum " + type + " {");
      int width = widest(members.values());
      members.forEach(
          (label, member) -> lines.add("  " + padded(member, width) + " " + quoted(label)));
      lines.addAll(List.of("}", ""));
    }
    for (int i : own) {
      ImportedChart chart = charts.get(i);
      if (givesNumbers(chart)) {
        write(
            chart,
            names.get(i),
            "int",
            cell -> String.valueOf(Integer.parseInt(RollRangeParser.hyphenated(cell.text()))));
      } else {
        write(chart, names.get(i), type, cell -> members.getOrDefault(cell.label(), ""));
      }
    }
  }

  private static boolean givesNumbers(ImportedChart chart) {
    return chart.entries().stream()
        .allMatch(
            entry -> RollRangeParser.hyphenated(entry.value().text()).matches("[-+]?\\d{1,9}"));
  }

  private void write(ImportedChart chart, String name, String type, Function<Cell, String> result) {
    ChartDice dice = chart.dice();
    if (!chart.source().table().within().isEmpty()) {
      lines.add("# This stands within a row of " + outerOf(chart) + ".");
    }
    if (!dice.reason().isEmpty()) {
      lines.add("# Import " + dice.assumption() + ".");
    }
    String argument =
        dice.modifier().isEmpty() ? "" : "(" + dice.argument() + ": int = " + dice.usual() + ")";
    String title = chart.title().matches("\\d*") ? "" : " " + quoted(chart.title());
    lines.add("chart " + name + argument + " -> " + type + title + " on " + dice.written() + " {");
    List<String> heads = chart.entries().stream().map(ChartText::rolls).toList();
    int width = widest(heads);
    for (int i = 0; i < heads.size(); i++) {
      lines.add(
          "  "
              + padded(heads.get(i), width)
              + " -> "
              + result.apply(chart.entries().get(i).value()));
    }
    lines.addAll(List.of("}", ""));
  }

  private String outerOf(ImportedChart chart) {
    String title = chart.source().table().within();
    return tables.getOrDefault(new ChartFile.TableName(title, ""), "another chart");
  }

  /** A row's rolls, as the rules have them. */
  public static String rolls(ChartFile.Entry entry) {
    return entry.ranges().stream().map(Range::toString).collect(Collectors.joining(", "));
  }

  private static String quoted(String label) {
    return '"' + Printable.of(label).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static int widest(Collection<String> texts) {
    return texts.stream().mapToInt(String::length).max().orElse(0);
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
