package oddsmith.experiments.sampling;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.store.Wire;

/** The sums that give one figure's covariance between two arms that play the same trials. */
public final class JointTally {
  private final Int128 sumBefore = new Int128();
  private final Int128 sumAfter = new Int128();
  private final Int128 products = new Int128();
  private long trials;
  private long differing;
  private long widestGap;

  /** For an enum, the members of both arms, the first arm's first; otherwise empty. */
  private final List<String> members;

  private final boolean isBool;
  private final int[] placeOfAfter;
  private final long[] before;
  private final long[] after;
  private final long[] both;

  /** The members of two enums are matched by name, since a change may add or move some. */
  JointTally(Type typeBefore, Type typeAfter) {
    Set<String> all = new LinkedHashSet<>(membersOf(typeBefore));
    all.addAll(membersOf(typeAfter));
    members = List.copyOf(all);
    isBool = typeBefore.equals(Type.BOOL);
    placeOfAfter = membersOf(typeAfter).stream().mapToInt(members::indexOf).toArray();
    before = new long[members.size()];
    after = new long[members.size()];
    both = new long[members.size()];
  }

  /** An empty one for the same figure. */
  JointTally(JointTally like) {
    this(like.members, like.isBool, like.placeOfAfter);
  }

  private JointTally(List<String> members, boolean isBool, int[] placeOfAfter) {
    this.members = members;
    this.isBool = isBool;
    this.placeOfAfter = placeOfAfter;
    before = new long[members.size()];
    after = new long[members.size()];
    both = new long[members.size()];
  }

  /** Whether reports of these two types can be compared. */
  public static boolean fits(Type one, Type other) {
    return one.equals(other) || (one instanceof Type.EnumType && other instanceof Type.EnumType);
  }

  private static List<String> membersOf(Type type) {
    return type instanceof Type.EnumType enumType ? enumType.names() : List.of();
  }

  void add(long[] lanesBefore, long[] lanesAfter, int count) {
    if (isBool) {
      addTruths(lanesBefore, lanesAfter, count);
    } else if (members.isEmpty()) {
      addNumbers(lanesBefore, lanesAfter, count);
    } else {
      addMembers(lanesBefore, lanesAfter, count);
    }
  }

  /** Counts the four ways that two bools can fall, in 16 bits each of one word. */
  private void addTruths(long[] lanesBefore, long[] lanesAfter, int count) {
    long ways = 0;
    for (int lane = 0; lane < count; lane++) {
      long a = lanesBefore[lane];
      long b = lanesAfter[lane];
      ways += (~(a | b) >>> 63) << (16 * (int) a + 32 * (int) b);
    }
    long onlyBefore = (ways >>> 16) & 0xFFFF;
    long onlyAfter = (ways >>> 32) & 0xFFFF;
    long onBoth = ways >>> 48;
    trials += (ways & 0xFFFF) + onlyBefore + onlyAfter + onBoth;
    sumBefore.add(onlyBefore + onBoth);
    sumAfter.add(onlyAfter + onBoth);
    products.add(onBoth);
    differing += onlyBefore + onlyAfter;
    widestGap = 1;
  }

  private void addNumbers(long[] lanesBefore, long[] lanesAfter, int count) {
    long shared = 0;
    long first = 0;
    long second = 0;
    long productHighs = 0;
    long productLows = 0;
    long unlike = 0;
    long gaps = 0;
    for (int lane = 0; lane < count; lane++) {
      long present = ~(Histogram.absence(lanesBefore[lane]) | Histogram.absence(lanesAfter[lane]));
      long a = lanesBefore[lane] & present;
      long b = lanesAfter[lane] & present;
      long sign = (b - a) >> 63;
      long gap = ((b - a) ^ sign) - sign;
      shared -= present;
      first += a;
      second += b;
      productHighs += (a * b) >> 32;
      productLows += (a * b) & 0xFFFFFFFFL;
      unlike += -gap >>> 63;
      gaps |= gap;
    }
    trials += shared;
    sumBefore.add(first);
    sumAfter.add(second);
    products.addShifted(productHighs);
    products.add(productLows);
    differing += unlike;
    widestGap |= gaps;
  }

  private void addMembers(long[] lanesBefore, long[] lanesAfter, int count) {
    for (int lane = 0; lane < count; lane++) {
      if (lanesBefore[lane] != TrialBlock.ABSENT && lanesAfter[lane] != TrialBlock.ABSENT) {
        int a = (int) lanesBefore[lane];
        int b = placeOfAfter[(int) lanesAfter[lane]];
        trials++;
        before[a]++;
        after[b]++;
        both[a] += ((a ^ b) - 1) >>> 31;
      }
    }
  }

  void add(JointTally other) {
    trials += other.trials;
    sumBefore.add(other.sumBefore);
    sumAfter.add(other.sumAfter);
    products.add(other.products);
    differing += other.differing;
    widestGap |= other.widestGap;
    for (int member = 0; member < members.size(); member++) {
      before[member] += other.before[member];
      after[member] += other.after[member];
      both[member] += other.both[member];
    }
  }

  void write(Wire.Out out) {
    out.texts(members).number(trials).number(differing).number(widestGap);
    sumBefore.write(out);
    sumAfter.write(out);
    products.write(out);
    for (int member = 0; member < members.size(); member++) {
      out.number(before[member]).number(after[member]).number(both[member]);
    }
  }

  /** It can be read and added to others, but takes no blocks. */
  static JointTally read(Wire.In in) {
    JointTally tally = new JointTally(in.texts(), false, new int[0]);
    tally.trials = in.number();
    tally.differing = in.number();
    tally.widestGap = in.number();
    tally.sumBefore.addFrom(in);
    tally.sumAfter.addFrom(in);
    tally.products.addFrom(in);
    for (int member = 0; member < tally.members.size(); member++) {
      tally.before[member] = in.number();
      tally.after[member] = in.number();
      tally.both[member] = in.number();
    }
    return tally;
  }

  /** How many trials reached the figure on both arms. */
  public long trials() {
    return trials;
  }

  /** For an int or a bool. The widest gap is an upper bound, within a factor of two. */
  public JointSums ofValues() {
    return new JointSums(
        trials, sumBefore.value(), sumAfter.value(), products.value(), differing, widestGap);
  }

  /** For one member of an enum. */
  public JointSums ofMember(String name) {
    int member = members.indexOf(name);
    return JointSums.ofEvents(trials, before[member], after[member], both[member]);
  }
}
