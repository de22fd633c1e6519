package oddsmith.reports.why;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Explanation;
import oddsmith.experiments.why.Guesses;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Refusal;
import oddsmith.experiments.why.Turn;
import oddsmith.reports.wording.Labels;

/** The answer of {@code why} and its method, and the words that its three parts share. */
public record WhyText(Explanation why) {
  private static final int MOST_TURNS_NAMED = 4;

  /** What the measure is, and a sentence or two from each part. */
  public List<String> answer() {
    List<String> lines = new ArrayList<>();
    List<String> sides = new ArrayList<>();
    for (Guesses.Standing standing : why.guesses().standings()) {
      sides.add(guesses().side(standing));
    }
    lines.add(
        why.measure().written()
            + " is "
            + Numbers.withInterval(why.value())
            + (sides.isEmpty() ? "" : ": " + Spelling.list(sides, "and"))
            + ".");
    lines.addAll(List.of(levers().answer(), guesses().answer(), associations().answer()));
    lines.removeAll(List.of(""));
    return lines;
  }

  public LeverText levers() {
    return new LeverText(why.levers(), why.associations().trials());
  }

  public GuessText guesses() {
    return new GuessText(why.guesses(), why.value());
  }

  public AssociationText associations() {
    return new AssociationText(why);
  }

  /** How it was worked out, and how sure it is. */
  public String method() {
    Run base = why.base();
    String sure =
        " Each ± or bracketed range is widened for all that was tried: the chance that any is wrong is "
            + Numbers.plain(Explanation.ERROR_RATE, IntervalEstimate.Unit.CHANCE)
            + " at most.";
    if (!base.isExact()) {
      return "Sampled on shared luck: up to %s for a setting, seed %s.%s"
          .formatted(Spelling.counted(base.trials(), "trial"), base.seed(), sure);
    }
    boolean sampled = probes().anyMatch(probe -> !probe.change().exact());
    return Labels.howFound(base)
        + (sampled ? " A figure with a ± is" : " What goes with it is")
        + " sampled: %s, seed %s.%s"
            .formatted(Spelling.counted(why.associations().trials(), "trial"), base.seed(), sure);
  }

  /** Every probe that the explanation shows. */
  public Stream<Probe> probes() {
    return Stream.of(why.levers().rules(), why.levers().inputs(), why.guesses().extremes())
        .flatMap(List::stream);
  }

  static String signed(IntervalEstimate change) {
    return (change.value() > 0 ? "+" : "")
        + (change.exact() ? Numbers.value(change) : Numbers.clearOfZero(change));
  }

  static String named(List<Turn> turns) {
    return Labels.some(turns.stream().map(Turn::written).toList(), MOST_TURNS_NAMED);
  }

  public static String refusal(Refusal refusal) {
    return named(refusal.turns()) + ": " + refusal.reason();
  }
}
