package oddsmith.importer.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.layout.ChartFinder;
import oddsmith.importer.layout.ImportRequest;
import oddsmith.importer.rolls.RollOdds;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * A chart whose rows cover its dice, each roll once.
 *
 * @param source what the file has, whose rolls a list's dice may have changed
 * @param odds the chance of each roll, with any argument at its default
 */
public record ImportedChart(
    ChartFile source,
    ChartDice dice,
    List<ChartFile.Entry> entries,
    NavigableMap<Integer, BigFraction> odds,
    List<Diagnostic> warnings) {

  /**
   * Reads a file's charts, and checks each against the dice given, or else those that it suggests.
   */
  public static List<ImportedChart> read(byte[] bytes, ImportRequest request) {
    List<ChartFile> found = ChartFinder.read(bytes, request);
    boolean several = found.stream().map(ChartFile::table).distinct().count() > 1;
    List<ImportedChart> charts = new ArrayList<>();
    Diagnostics problems = new Diagnostics();
    for (ChartFile chart : found) {
      try {
        charts.add(of(chart, request, several));
      } catch (DiagnosticException faults) {
        for (Diagnostic fault : faults.diagnostics()) {
          Diagnostic placed =
              chart.column().isEmpty()
                  ? fault
                  : fault.note("this is in the column `" + chart.column() + "`");
          problems.add(
              several ? ChartFinder.inTable(placed, chart.table().title(), request) : placed);
        }
      }
    }
    problems.throwIfAnyErrors();
    return charts;
  }

  private static ImportedChart of(ChartFile chart, ImportRequest request, boolean oneOfSeveral) {
    String given = request.dice();
    ChartDice dice = given == null ? DiceGuess.of(chart, request) : ChartDice.given(given, chart);
    NavigableMap<Integer, BigFraction> odds = RollOdds.of(dice.rolled(), Effort.FULL);
    List<ChartFile.Entry> entries =
        chart.numbering().basis() == ChartFile.Basis.LIST
            ? dealt(chart.entries(), odds.keySet(), dice)
            : chart.entries();
    Diagnostics problems = new Diagnostics();
    for (Diagnostic fault : RowFaults.of(entries, odds, dice.rolled())) {
      if (fault.isError() || dice.modifier().isEmpty()) {
        problems.add(dice.reason().isEmpty() ? fault : fault.note(dice.assumption()));
      }
    }
    if (!dice.modifier().isEmpty() && problems.errorsMet() == 0) {
      RowFaults.overlapsAnywhere(entries).forEach(problems::add);
    }
    problems.throwIfAnyErrors();
    if (oneOfSeveral && given != null && !problems.warnings().isEmpty()) {
      throw new DiagnosticException(
          "`--dice` is for every table of the file, and "
              + dice.written()
              + " can't reach all the rows of one");
    }
    return new ImportedChart(chart, dice, entries, odds, problems.warnings());
  }

  /** Gives the rows of a list a roll each. */
  private static List<ChartFile.Entry> dealt(
      List<ChartFile.Entry> list, Set<Integer> rolls, ChartDice dice) {
    if (list.size() != rolls.size()) {
      throw new DiagnosticException(
          list.get(0).span(),
          "this list has %s, but %s has %s"
              .formatted(
                  Spelling.counted(list.size(), "row"),
                  dice.rolled(),
                  Spelling.counted(rolls.size(), "roll")),
          "look for a missing row, or give `--weights equal` to make each as likely as the next");
    }
    List<ChartFile.Entry> dealt = new ArrayList<>();
    for (int roll : rolls) {
      ChartFile.Entry row = list.get(dealt.size());
      dealt.add(new ChartFile.Entry(List.of(Range.of(roll)), row.span(), row.label(), row.value()));
    }
    return dealt;
  }

  /** What had to be worked out, the dice last. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(source.notes());
    if (!dice.reason().isEmpty()) {
      notes.add(
          dice.assumption()
              + (source.numbering().basis() == ChartFile.Basis.WEIGHTS
                  ? ""
                  : "; `--dice` names others"));
    }
    if (!dice.modifier().isEmpty()) {
      notes.add(
          "the chart takes `%s` as its argument, which is %s unless it is given"
              .formatted(dice.argument(), dice.usual()));
    }
    return notes;
  }

  /**
   * Its table's title and its column's heading, as far as it takes those to tell it from the
   * others.
   */
  public String title() {
    return Stream.of(source.table().title(), source.column())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(": "));
  }

  public BigFraction chance(Range range) {
    return odds.subMap(range.low(), true, range.high(), true).values().stream()
        .reduce(BigFraction.ZERO, BigFraction::add);
  }

  /** A range with its open ends closed, at the least and most that the dice can show. */
  public Range closed(Range range) {
    return new Range(
        range.low() == Integer.MIN_VALUE ? Math.min(odds.firstKey(), range.high()) : range.low(),
        range.high() == Integer.MAX_VALUE ? Math.max(odds.lastKey(), range.low()) : range.high());
  }
}
