package oddsmith.reports.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.tuning.Conflict;
import oddsmith.experiments.tuning.Knob;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What stood in a search's way: targets that conflict, ends of ranges, and refusals. */
public final class TuningNotes {
  private final Tuning tuning;
  private final TuningProblem problem;
  private final Tuning.Account account;
  private final Way winner;
  private final TuningText text;

  public TuningNotes(Tuning tuning) {
    this.tuning = tuning;
    problem = tuning.problem();
    account = tuning.account();
    winner = tuning.winner();
    text = new TuningText(tuning);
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
              way ->
                  notes.add("A smaller change reaches it too: " + text.change(way.levels()) + "."));
    } else {
      tuning.conflicts().forEach(one -> notes.add(conflict(one)));
      text.places().forEach(place -> notes.addAll(remarks(place)));
    }
    notes.addAll(ends());
    if (account.ranOut()) {
      notes.add(
          "The search used up its budget. A `--budget` above "
              + Spelling.number(account.budget())
              + " may find better.");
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
          text.target(place).measure().written()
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
              + (text.places().size() > 1 ? ", even with the other targets ignored." : ".")
              + nearest(conflict);
      case UNTOUCHED -> names + " fails whatever is done, since none of these settings reaches it.";
    };
  }

  /** With one target, the winner is the nearest, and its fresh figures are in the table. */
  private String nearest(Conflict conflict) {
    Conflict.Nearest nearest = conflict.nearest();
    if (nearest == null) {
      return "";
    } else if (text.places().size() == 1) {
      return conflict.kind() == Conflict.Kind.KEYS ? farthestKey() : "";
    }
    return text.target(conflict.targets().get(0))
        .worst(nearest.run())
        .map(
            worst ->
                " Alone, it comes as near as "
                    + Numbers.withInterval(worst.estimate())
                    + " with "
                    + text.change(nearest.levels())
                    + ".")
        .orElse("");
  }

  private String farthestKey() {
    return text.target(0)
        .worst(winner.runs().get(problem.caseOf(0)))
        .map(
            worst ->
                " At the nearest, the farthest out is "
                    + Labels.key(worst.figure())
                    + ", with "
                    + Numbers.withInterval(worst.estimate())
                    + ".")
        .orElse("");
  }

  /** The knobs that might have done better with a wider range. */
  public List<Integer> atEnd() {
    boolean pressed =
        winner.verdict() != Verdict.PASS
            || text.places().stream().anyMatch(at -> text.target(at).isGoal());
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
    return "“" + text.name(place) + "”";
  }
}
