package oddsmith.reports.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.ShellWords;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.tuning.Target;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.wording.Labels;

/** What a search found, in words, for the terminal and for the page. */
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
          + (problem.isGrid() ? ". The nearest is " : ". The nearest found is ")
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

  /** The places of all the targets. */
  public List<Integer> places() {
    return IntStream.range(0, problem.targets().size()).boxed().toList();
  }

  Target target(int place) {
    return problem.targets().get(place);
  }
}
