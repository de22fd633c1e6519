package oddsmith.experiments.advice;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Play;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import org.jspecify.annotations.Nullable;

/**
 * The goal under each way of playing, against each.
 *
 * @param figure the goal of the first seat, or the one that all share
 * @param seat the seat whose play is set against the others'; null if all play alike
 * @param gaps why some pairings are missing, in sentences
 */
public record SkillTable(
    Figure figure, @Nullable Integer seat, List<Pairing> pairings, List<String> gaps) {

  /**
   * One run.
   *
   * @param others the same as {@code own} if all play alike
   */
  public record Pairing(Play own, Play others, Run run, IntervalEstimate mean) {}

  public Optional<Pairing> at(Play own, Play others) {
    return pairings.stream().filter(one -> one.own() == own && one.others() == others).findFirst();
  }

  /** The ways of playing that some pairing has on one side, weakest first. */
  public List<Play> plays(Function<Pairing, Play> side) {
    return pairings.stream().map(side).distinct().sorted().toList();
  }
}
