package oddsmith.reports.tuning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.tuning.Knob;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What a search would change, and each target before and after. */
public final class TuningTables {
  private final Tuning tuning;
  private final TuningProblem problem;
  private final Tuning.Account account;
  private final Way winner;
  private final TuningText text;

  public TuningTables(Tuning tuning) {
    this.tuning = tuning;
    problem = tuning.problem();
    account = tuning.account();
    winner = tuning.winner();
    text = new TuningText(tuning);
  }

  /** A row for each knob that some way moves. */
  public TextTable changes() {
    TextTable table = new TextTable().words("Setting").figures("Before").figures(headings());
    for (int place = 0; place < problem.knobs().size(); place++) {
      Knob knob = problem.knobs().get(place);
      Datum original = knob.original();
      List<String> cells =
          new ArrayList<>(List.of(knob.name(), original == null ? "?" : original.written()));
      boolean moves = false;
      for (Way way : tuning.ways()) {
        int level = way.levels().get(place);
        moves |= knob.moves(level);
        cells.add(knob.moves(level) ? knob.values().get(level) : "same");
      }
      if (moves) {
        table.row(cells);
      }
    }
    return table;
  }

  private String[] headings() {
    return IntStream.range(0, tuning.ways().size()).mapToObj(text::heading).toArray(String[]::new);
  }

  /** A row for each key of each of these targets. The verdict is the winner's. */
  public TextTable results(List<Integer> targets) {
    List<String> headings = new ArrayList<>(List.of("Verdict", "Target"));
    boolean keyed =
        targets.stream().anyMatch(place -> winner.results().get(place).findings().size() > 1);
    headings.addAll(keyed ? List.of("Key") : List.of());
    TextTable table =
        new TextTable()
            .words(headings.toArray(String[]::new))
            .mayBreakAfterThese()
            .figures(columns().keySet().toArray(String[]::new));
    for (int place : targets) {
      CheckResult result = winner.results().get(place);
      String name = text.name(place).equals(result.test()) ? text.wanted(place) : text.name(place);
      if (result.findings().isEmpty()) {
        List<String> cells = new ArrayList<>(List.of(verdict(result.verdict()), name));
        cells.addAll(Collections.nCopies(table.headings().size() - 2, NumberText.NOTHING));
        table.row(cells);
      }
      for (Finding finding :
          result.findings().stream().sorted(Comparator.comparing(Finding::figure)).toList()) {
        List<String> cells = new ArrayList<>(List.of(verdict(finding.verdict()), name));
        cells.addAll(keyed ? List.of(Labels.key(finding.figure())) : List.of());
        columns().values().forEach(way -> cells.add(cell(way, place, finding)));
        table.row(cells);
        name = "";
      }
    }
    return table;
  }

  /** The game as it stands, if it differs, and each way, by their headings. */
  public Map<String, Way> columns() {
    Map<String, Way> columns = new LinkedHashMap<>();
    Way original = tuning.original();
    if (original != null && !tuning.changesNothing()) {
      columns.put("Before", original);
    }
    for (int way = 0; way < tuning.ways().size(); way++) {
      columns.put(text.heading(way), tuning.ways().get(way));
    }
    return columns;
  }

  private String cell(Way way, int place, Finding like) {
    return estimate(way, place, like.figure()).map(NumberText::compact).orElse(NumberText.NOTHING);
  }

  /** What a way gives for one key of a target. */
  public Optional<IntervalEstimate> estimate(Way way, int place, Figure figure) {
    return way.results().get(place).findings().stream()
        .filter(
            one ->
                text.target(place).measure().namesOneKey()
                    || one.figure().name().equals(figure.name()))
        .findFirst()
        .map(Finding::estimate);
  }

  private String verdict(Verdict verdict) {
    if (account.interrupted() && verdict == Verdict.UNDECIDED) {
      return "UNCONFIRMED";
    }
    return verdict == Verdict.PASS ? verdict.written() : verdict.written().toUpperCase(Locale.ROOT);
  }
}
