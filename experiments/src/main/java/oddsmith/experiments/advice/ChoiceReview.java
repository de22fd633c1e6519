package oddsmith.experiments.advice;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.stats.IntervalEstimate;
import org.jspecify.annotations.Nullable;

/**
 * What was found about one {@code choose}, as one seat meets it.
 *
 * @param positions in how many its options were weighed
 * @param options how many it has, on average
 * @param timesAGame how often it comes up with two or more options, when the seat plays its habit
 * @param outplayed the part of those times on which the habit takes a worse option; where the game
 *     was sampled, one that is shown to be worse
 * @param habitLoss what the habit loses there in a game; null where the game was only sampled
 * @param habitEdge what the habit's move gains on a random one, each time
 * @param blunder the habit's worst move, where it surely errs but no kind of mistake stands out
 * @param mistakes each true on average over the positions that it covers, which may overlap
 * @param neverRight the options that are worse than another wherever they are offered and not all
 *     tie. Where the game was sampled, this and {@code indifferent} speak only of the positions
 *     that were tried
 * @param neverNeeded further options that could all go at no loss, since at best they tie
 * @param alwaysRight the options that are offered everywhere, and that none ever beats
 * @param indifferent whether all the options always tie
 * @param map null where the game was only sampled, or best play never comes here
 */
public record ChoiceReview(
    Decision decision,
    int seat,
    int positions,
    double options,
    IntervalEstimate timesAGame,
    IntervalEstimate outplayed,
    @Nullable IntervalEstimate habitLoss,
    IntervalEstimate habitEdge,
    List<Mistake> mistakes,
    @Nullable Blunder blunder,
    List<Datum> neverRight,
    List<Datum> neverNeeded,
    List<Datum> alwaysRight,
    boolean indifferent,
    @Nullable PolicyMap map) {

  /** One position, by the facts that vary, with the habit's move there and a better one. */
  public record Blunder(Map<String, Datum> facts, Datum taken, Datum better) {
    /** The worst of these, which must have a fault among them. */
    static Blunder among(List<Situation> met, ToDoubleFunction<Situation> cost) {
      Situation worst = Collections.max(met, Comparator.comparingDouble(cost));
      int taken =
          IntStream.range(0, worst.options.size())
              .boxed()
              .max(Comparator.comparingDouble(option -> worst.habit[option] * worst.losses[option]))
              .orElseThrow();
      Map<String, Datum> facts = new LinkedHashMap<>();
      Map<String, SortedSet<Datum>> anywhere = Facts.valuesIn(met);
      Facts.valuesIn(List.of(worst))
          .forEach(
              (name, values) -> {
                if (anywhere.containsKey(name) && anywhere.get(name).size() > 1) {
                  facts.put(name, values.first());
                }
              });
      return new Blunder(facts, worst.options.get(taken), worst.options.get(worst.best()));
    }
  }

  /**
   * A kind of position in which another move beats the habit's.
   *
   * @param instead the option that the habit mostly takes there; null if none stands out
   * @param timesAGame how often the habit makes another move there
   * @param gain what the better move gains each time, on average
   */
  public record Mistake(
      CardLine better,
      @Nullable Datum instead,
      IntervalEstimate timesAGame,
      IntervalEstimate gain) {
    public double gainInAGame() {
      return timesAGame.value() * gain.value();
    }
  }
}
