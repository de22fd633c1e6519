package oddsmith.engine.analysis;

import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.StridedInterval;
import org.jspecify.annotations.Nullable;

/** What holds at one point of a routine. Null stands for a point that can't be reached. */
final class AbstractState {
  private static final AbstractValue NOTHING_ADDED = AbstractValue.of(StridedInterval.ANY, 0, 0);

  final ValueMap<Local> locals;

  /** How much has been added to each region since the routine was called, in a fixed order. */
  final ValueMap<Region> added;

  /** The estimated chance of getting here, from the start of the routine. */
  double weight;

  AbstractState() {
    this(new ValueMap<>(), new ValueMap<>(), 1);
  }

  private AbstractState(ValueMap<Local> locals, ValueMap<Region> added, double weight) {
    this.locals = locals;
    this.added = added;
    this.weight = weight;
  }

  /** A copy, for a way that is taken with this chance. */
  AbstractState fork(double chance) {
    return new AbstractState(
        new ValueMap<>(locals),
        new ValueMap<>(added),
        Math.max(Double.MIN_NORMAL, weight * chance));
  }

  AbstractValue of(Local local) {
    AbstractValue known = locals.get(local);
    return known != null ? known : AbstractValue.uniform(StridedInterval.of(local.range()), 1);
  }

  void set(Local local, AbstractValue value) {
    locals.put(local, value.within(local.range().low(), local.range().high()));
  }

  void add(Region region, double typical, double step) {
    AbstractValue earlier = added.get(region);
    AbstractValue later = AbstractValue.of(StridedInterval.ANY, typical, step);
    added.put(region, earlier == null ? later : AbstractValue.apply(Op.ADD, earlier, later));
  }

  /** What holds after either of two ways. The first is used up. */
  static @Nullable AbstractState join(
      @Nullable AbstractState first, @Nullable AbstractState second, boolean byChance) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    double share = first.weight / (first.weight + second.weight);
    first.locals.join(second.locals, null, share, byChance);
    first.added.join(second.added, NOTHING_ADDED, share, byChance);
    first.weight += second.weight;
    return first;
  }
}
