package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.model.Finding;
import oddsmith.reports.wording.Labels;

/**
 * How the scenario's {@code expect}s fare before and after each change of a comparison.
 *
 * @param rows for each check, its verdict on the base and then on each change
 * @param notTried the labels of those that would need trials of their own
 */
public record CheckShifts(
    ComparisonResult comparison, List<List<Judgement>> rows, List<String> notTried) {
  private static final int MOST_NAMED = 2;

  /** A check before and after one change. */
  public record Shift(Judgement before, Judgement after) {
    /** Whether the change surely did it. To or from undecided, it may be luck. */
    public boolean isSure() {
      return before.tone() != Finding.Tone.UNDECIDED && after.tone() != Finding.Tone.UNDECIDED;
    }

    /** For a check whose verdict changes, or that still fails. */
    public String headline() {
      String fate =
          switch (after.result().verdict()) {
            case PASS -> isSure() ? "now holds" : "holds, and was undecided";
            case FAIL ->
                before.tone() == Finding.Tone.FAIL
                    ? "still doesn't hold"
                    : isSure() ? "no longer holds" : "fails, and was undecided";
            case UNDECIDED ->
                before.tone() == Finding.Tone.FAIL
                    ? "failed, and is now undecided"
                    : "held, and is now undecided";
          };
      return "“" + after.result().label() + "” " + fate;
    }

    public String detail() {
      return after.shouldBe()
          + ". It was "
          + before.found()
          + ", and becomes "
          + after.found()
          + ".";
    }
  }

  /** Judges those that the comparison's own runs answer. */
  public static CheckShifts of(Setup base, ComparisonResult comparison) {
    return of(base, List.of(), comparison);
  }

  /** Also solves the others, such as those with settings of their own, where that is quick. */
  public static CheckShifts of(Setup base, List<Change> changes, ComparisonResult comparison) {
    List<Run> runs = comparison.runs();
    List<Expectation> answered = Focus.applicable(base, runs);
    List<List<Judgement>> rows =
        new ArrayList<>(new ExpectationMatrix(answered, runs).judgements());
    List<String> notTried = new ArrayList<>();
    List<Setup> sides =
        Stream.concat(Stream.of(base), changes.stream().map(Change::setup)).toList();
    for (Expectation other : Focus.bearingOn(base, runs)) {
      if (!answered.contains(other)) {
        // A scenario that was too large to solve for one check would be for the next.
        List<Run> solved =
            changes.isEmpty() || (!notTried.isEmpty() && !comparison.base().isExact())
                ? List.of()
                : solved(other, sides);
        if (solved.isEmpty()) {
          notTried.add(other.label());
        } else {
          rows.addAll(new ExpectationMatrix(List.of(other), solved).judgements());
        }
      }
    }
    return new CheckShifts(comparison, rows, notTried);
  }

  /** A run for each side, or none. */
  private static List<Run> solved(Expectation check, List<Setup> sides) {
    List<Run> runs = new ArrayList<>();
    for (Setup side : sides) {
      Setup own = side.with(check.settings()).needing(List.of(check.measure()));
      try {
        Optional<Run> run =
            DeepStack.call(() -> Runner.solve(own, own.program(), RunOptions.automatic(1)));
        if (run.isEmpty()) {
          return List.of();
        }
        runs.add(run.get());
      } catch (DiagnosticException refused) {
        // The change may rule out the check's settings, which is no fault of the comparison.
        return List.of();
      }
    }
    return Focus.isReadAlike(check.measure(), runs) ? runs : List.of();
  }

  /** The same for a copy of the comparison, whose changes have other names. */
  public CheckShifts in(ComparisonResult renamed) {
    return new CheckShifts(renamed, rows, notTried);
  }

  /** The checks whose verdicts this change alters, the sure ones first. */
  public List<Shift> under(Variant variant) {
    return pairs(variant).stream()
        .filter(one -> one.before().tone() != one.after().tone())
        .sorted(Comparator.comparing(one -> !one.isSure()))
        .toList();
  }

  /** Every check, before and after this change. */
  public List<Shift> pairs(Variant variant) {
    int side = 1 + comparison.variants().indexOf(variant);
    return rows.stream().map(row -> new Shift(row.get(0), row.get(side))).toList();
  }

  String sentence(Variant variant) {
    List<String> sure = under(variant).stream().filter(Shift::isSure).map(Shift::headline).toList();
    return sure.size() > MOST_NAMED
        ? sure.get(0) + ", and " + (sure.size() - 1) + " more balance checks change their verdicts"
        : String.join(", and ", sure);
  }

  String sentence(VariantNames names) {
    List<String> changing =
        comparison.variants().stream()
            .filter(one -> under(one).stream().anyMatch(Shift::isSure))
            .map(one -> "“" + names.name(one) + "”")
            .toList();
    return changing.isEmpty()
        ? ""
        : "A balance check changes its verdict with " + Labels.some(changing, MOST_NAMED);
  }
}
