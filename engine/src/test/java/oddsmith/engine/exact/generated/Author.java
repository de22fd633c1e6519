package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * What is known while one pack is being made up: the names in scope, and the dice left to spend.
 */
final class Author {
  /** A name that can be read. For a parameter, being changeable means {@code ref}. */
  record Variable(String name, Kind kind, boolean changeable, boolean state) {}

  final SplittableRandom random;

  /** Whether the pack may have faults. */
  final boolean risky;

  final List<Variable> scope = new ArrayList<>();
  final List<Rule> rules = new ArrayList<>();
  final Terms terms = new Terms(this);
  final DiceGenerator dice = new DiceGenerator(this);
  final PoolTerms pools = new PoolTerms(this);
  final Places places = new Places(this);
  final QueryGenerator queries = new QueryGenerator(this);
  final Invocations invocations = new Invocations(this);
  final Actions actions = new Actions(this);
  final Repeats repeats = new Repeats(this);

  /** The traits of the routine being written. */
  Set<Rule.Trait> traits = EnumSet.noneOf(Rule.Trait.class);

  /** How many more paths the routine may have, as a power of two. */
  double paths;

  /** About how many times the present statement runs. */
  int times = 1;

  /** How many more unbounded repetitions the pack may have. */
  int endless;

  boolean mayTouchState = true;

  /** False where the language leaves open what a change in mid-expression would do. */
  boolean mayChange = true;

  private int names;

  Author(long seed) {
    random = new SplittableRandom(seed);
    risky = oneIn(5);
    endless = oneIn(3) ? between(1, 2) : 0;
  }

  boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  /** Whether to leave out a guard here. */
  boolean takesRisk() {
    return risky && oneIn(8);
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  Kind anyKind() {
    return oneIn(2) ? Kind.INT : oneOf(List.of(Kind.values()));
  }

  String name(String stem) {
    return stem + ++names;
  }

  /** Spends the paths of something with so many outcomes, if there are enough left. */
  boolean affords(double outcomes) {
    double cost = times * Math.log(outcomes) / Math.log(2);
    if (cost > paths) {
      return false;
    }
    paths -= cost;
    return true;
  }

  boolean affordsEndless() {
    if (endless == 0 || times > 2 || !affords(4)) {
      return false;
    }
    endless--;
    traits.add(Rule.Trait.ENDLESS);
    return true;
  }

  /** Writes something that runs several times, and whose variables are its own. */
  <T> T within(int turns, List<Variable> variables, Supplier<T> writer) {
    int size = scope.size();
    scope.addAll(variables);
    times *= turns;
    T written = writer.get();
    times /= turns;
    scope.subList(size, scope.size()).clear();
    return written;
  }

  /** Writes something that changes no variable. */
  <T> T gently(Supplier<T> writer) {
    boolean before = mayChange;
    mayChange = false;
    T written = writer.get();
    mayChange = before;
    return written;
  }

  /** Writes something that neither rolls nor changes anything. */
  <T> T calmly(Supplier<T> writer) {
    double before = paths;
    paths = -1;
    T written = gently(writer);
    paths = before;
    return written;
  }
}
