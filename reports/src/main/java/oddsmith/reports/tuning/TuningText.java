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
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.game.ShellWords;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.tuning.Conflict;
import oddsmith.experiments.tuning.Knob;
import oddsmith.experiments.tuning.Target;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What a search found, in words and tables, for the terminal and for the page. */
public final class TuningText {
  private static final int MOST_NAMED = 6;

  private final Tuning tuning;
  private final TuningProblem problem;
  private final Tuning.Account account;
  private final Way winner;

  public TuningText(Tuning tuning) {
    this.tuning = tuning;
    problem = tuning.problem();
    account = tuning.account();
    winner = tuning.winner();
  }

  /** The result, in a sentence or two. */
  public String headline() {
    if (account.interrupted()) {
      return "Stopped early. This is the best so far, and it is UNCONFIRMED: "
          + change(winner.levels())
          + ".";
    } else if (problem.ranksByDistance()) {
      return closest();
    }
    List<Integer> bands = places().stream().filter(at -> !target(at).isGoal()).toList();
    Verdict verdict =
        bands.stream()
            .map(at -> winner.results().get(at).verdict())
            .reduce(Verdict.PASS, Verdict::worse);
    String targets = bands.size() == 1 ? "the target" : "the targets";
    if (verdict == Verdict.FAIL) {
      return (problem.isGrid() ? "No setting meets " : "The search found no setting that meets ")
          + (bands.size() == 1 ? targets : "all the targets")
          + ". The nearest is "
          + change(winner.levels())
          + ".";
    } else if (verdict == Verdict.UNDECIDED) {
      return "The best found is "
          + change(winner.levels())
          + ". The trials can't tell if it meets "
          + targets
          + ".";
    } else if (bands.size() < places().size()) {
      return "The best found is "
          + change(winner.levels())
          + (bands.isEmpty() ? "." : ", which meets the other " + targets.substring(4) + ".");
    } else if (tuning.changesNothing()) {
      return "The game already meets " + targets + ", so nothing needs to change.";
    }
    return "The smallest change "
        + (problem.isGrid() ? "" : "found ")
        + "that meets "
        + targets
        + " is "
        + change(winner.levels())
        + ".";
  }

  private String closest() {
    Target target = target(0);
    Run run = winner.runs().get(problem.caseOf(0));
    IntervalEstimate estimate = target.worst(run).orElseThrow().estimate();
    String gives =
        problem.written(
                winner.levels(), IntStream.range(0, problem.knobs().size()).boxed().toList())
            + ", which gives "
            + Numbers.withInterval(estimate);
    String wanted = wanted(0);
    return switch (winner.verdict()) {
      case PASS -> "The target " + wanted + " is reached by " + gives + ".";
      case FAIL -> "No setting reaches the target " + wanted + ". The closest is " + gives + ".";
      case UNDECIDED ->
          "The closest is " + gives + ". More trials would tell if that reaches " + wanted + ".";
    };
  }

  /** A target's test, with its margin if it has one. */
  public String wanted(int place) {
    Target target = target(place);
    Run run = winner.runs().get(problem.caseOf(place));
    Optional<Reading> worst = target.worst(run);
    if (target.kind() != Target.Kind.VALUE || worst.isEmpty()) {
      return target.test().written();
    }
    Unit unit = worst.get().estimate().unit() == Unit.CHANCE ? Unit.POINTS : Unit.AMOUNT;
    return target.test().written() + " (within " + Numbers.margin(target.marginIn(run), unit) + ")";
  }

  /** An {@code expect}'s label, or a target as it was typed. */
  public String name(int place) {
    return target(place).test().label();
  }

  /** The knobs that these levels move, or how many if there are a lot. */
  public String change(List<Integer> levels) {
    List<Integer> moved = problem.moved(levels);
    if (moved.isEmpty()) {
      return "the game as it stands";
    }
    return moved.size() > MOST_NAMED
        ? "a move of " + moved.size() + " of the " + problem.knobs().size() + " settings"
        : Spelling.list(
            moved.stream().map(at -> problem.written(levels, List.of(at))).toList(), "and");
  }

  /** The flag that gives each way, a line each. */
  public List<String> flags() {
    List<String> lines = new ArrayList<>();
    for (int way = 0; way < tuning.ways().size() && !tuning.changesNothing(); way++) {
      List<Integer> levels = tuning.ways().get(way).levels();
      String flag =
          ShellWords.join(List.of("--set", problem.written(levels, problem.moved(levels))));
      lines.add((tuning.ways().size() > 1 ? heading(way) + ": " : "") + flag);
    }
    return lines;
  }

  /** What stands over a way's column. */
  public String heading(int way) {
    return tuning.ways().size() > 1
        ? "Way " + (way + 1)
        : tuning.changesNothing() ? "As it is" : "After";
  }

  /** How it was searched, and how far to trust it. */
  public String method() {
    Run best = winner.runs().get(0);
    String rivals =
        account.rivals() == 0
            ? ""
            : " The search couldn't tell it from "
                + Spelling.counted(account.rivals(), "other setting")
                + ".";
    String inAll =
        "Sampled: " + Spelling.counted(account.trials(), "trial") + " in all, with 95% intervals. ";
    if (account.interrupted()) {
      return winner.isExact()
          ? "Its figures are exact, but a better setting may have been missed."
          : "Its figures come from the trials that chose it, so they flatter it.";
    } else if (problem.ranksByDistance()) {
      return (best.isExact()
              ? Labels.howFound(best)
              : inAll
                  + "The winner was measured again on fresh trials, with seed "
                  + best.seed()
                  + ".")
          + rivals;
    }
    String searched =
        tuning.changesNothing() && account.points() == 1
            ? ""
            : (problem.isGrid() ? "Tried all " : "Tried ")
                + Spelling.counted(account.points(), "combination")
                + ". ";
    return searched
        + winner.runs().stream()
            .filter(run -> !run.isExact())
            .findFirst()
            .map(
                run ->
                    inAll
                        + "The figures shown are from fresh trials, with seed "
                        + run.seed()
                        + ". Verdicts take a stricter test: the chance of any false one is at most "
                        + Numbers.plain(Check.DEFAULT_ERROR_RATE, Unit.CHANCE)
                        + ".")
            .orElse(Labels.howFound(best))
        + rivals;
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
    return IntStream.range(0, tuning.ways().size()).mapToObj(this::heading).toArray(String[]::new);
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
      String name = name(place).equals(result.test()) ? wanted(place) : name(place);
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
      columns.put(heading(way), tuning.ways().get(way));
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
                target(place).measure().namesOneKey() || one.figure().name().equals(figure.name()))
        .findFirst()
        .map(Finding::estimate);
  }

  private String verdict(Verdict verdict) {
    if (account.interrupted() && verdict == Verdict.UNDECIDED) {
      return "UNCONFIRMED";
    }
    return verdict == Verdict.PASS ? verdict.written() : verdict.written().toUpperCase(Locale.ROOT);
  }

  /** All that the tables don't show. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    Way original = tuning.original();
    if (problem.ranksByDistance() && original != null && original.verdict() == Verdict.PASS) {
      notes.add("The game as it stands already reaches the target.");
    }
    if (problem.ranksByDistance()) {
      tuning.ways().stream()
          .skip(1)
          .forEach(
              way -> notes.add("A smaller change reaches it too: " + change(way.levels()) + "."));
    } else {
      tuning.conflicts().forEach(one -> notes.add(conflict(one)));
      places().forEach(place -> notes.addAll(remarks(place)));
    }
    notes.addAll(ends());
    if (account.ranOut()) {
      notes.add(
          "The search used up its "
              + Spelling.number(account.budget())
              + " trials. A larger `--budget` may find better.");
    }
    Diagnostic refusal = account.refusal();
    if (refusal != null) {
      notes.add(
          "Left out, because the rules refused them or a trial failed: "
              + Spelling.counted(account.refused(), "combination")
              + ". The first was "
              + (account.refusedAt().isEmpty() ? "the game as it stands" : account.refusedAt())
              + ": "
              + Labels.sentence(
                  refusal.message() + (refusal.span() == null ? "" : " (" + refusal.span() + ")")));
    }
    return notes;
  }

  private List<String> remarks(int place) {
    List<String> remarks = new ArrayList<>();
    IntervalEstimate gain = winner.gains().get(place);
    if (gain != null) {
      remarks.add(
          target(place).measure().written()
              + " moves by "
              + NumberText.signed(gain, gain.exact())
              + (gain.exact() ? "." : ", on the same fresh trials before and after."));
    }
    String remark = winner.results().get(place).remark();
    if (!remark.isEmpty() && !account.interrupted()) {
      remarks.add(quoted(place) + ": " + remark + ".");
    }
    return remarks;
  }

  /** Why some targets weren't met, and how near they came. */
  public String conflict(Conflict conflict) {
    String names = Spelling.list(conflict.targets().stream().map(this::quoted).toList(), "and");
    String none = problem.isGrid() ? "no setting meets" : "no setting was found that meets";
    return switch (conflict.kind()) {
      case TARGETS ->
          names
              + " pull against each other: each can be met, but "
              + none
              + (conflict.targets().size() == 2 ? " both." : " them all.");
      case KEYS ->
          "The keys of "
              + names
              + " pull against each other: "
              + none
              + " it for all of them."
              + nearest(conflict);
      case OUT_OF_REACH ->
          names
              + " is out of reach: "
              + none
              + " it"
              + (places().size() > 1 ? ", even with the other targets ignored." : ".")
              + nearest(conflict);
      case UNTOUCHED -> names + " fails whatever is done, since none of these settings reaches it.";
    };
  }

  /** With one target, the winner is the nearest, and its fresh figures are in the table. */
  private String nearest(Conflict conflict) {
    Conflict.Nearest nearest = conflict.nearest();
    if (nearest == null || places().size() == 1) {
      return "";
    }
    return target(conflict.targets().get(0))
        .worst(nearest.run())
        .map(
            worst ->
                " Alone, it comes as near as "
                    + Numbers.withInterval(worst.estimate())
                    + " with "
                    + change(nearest.levels())
                    + ".")
        .orElse("");
  }

  /** The knobs that might have done better with a wider range. */
  public List<Integer> atEnd() {
    boolean pressed =
        winner.verdict() != Verdict.PASS || places().stream().anyMatch(at -> target(at).isGoal());
    return IntStream.range(0, problem.knobs().size())
        .filter(at -> problem.knobs().get(at).isAtEnd(winner.levels().get(at)))
        .filter(at -> pressed || problem.knobs().get(at).moves(winner.levels().get(at)))
        .boxed()
        .toList();
  }

  private List<String> ends() {
    List<String> notes = new ArrayList<>();
    for (int place : atEnd()) {
      Knob knob = problem.knobs().get(place);
      int level = winner.levels().get(place);
      notes.add(
          "%s=%s is at the %s end of %s."
              .formatted(
                  knob.name(),
                  knob.values().get(level),
                  level == 0 ? "low" : "high",
                  knob.isAtDeclaredEnd(level) ? "its range" : "the range that was searched"));
    }
    return notes;
  }

  private String quoted(int place) {
    return "“" + name(place) + "”";
  }

  /** The places of all the targets. */
  public List<Integer> places() {
    return IntStream.range(0, problem.targets().size()).boxed().toList();
  }

  private Target target(int place) {
    return problem.targets().get(place);
  }
}
