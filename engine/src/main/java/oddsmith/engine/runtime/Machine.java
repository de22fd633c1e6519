package oddsmith.engine.runtime;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import oddsmith.engine.Limits;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.SmallIntegers;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.library.IntList;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;

/**
 * The superclass of a compiled program, with its memory, dice and limits. Generated code joins this
 * package, and is the only user of the members that aren't public. A site is an index into {@link
 * ProgramImage#sites}. One thread uses a machine at a time.
 */
public abstract class Machine {
  /**
   * The steps charged for a miss in an {@link OddsCache}, so that an endless loop of misses ends
   * soon too.
   */
  private static final int STEPS_OF_A_SOLUTION = 1_000;

  private static final int SOLVING_IN_A_STEP = 100;

  /** HotSpot copies up to this many cells with no call and no branch, if it knows how many. */
  private static final int SHORT_LIST = 8;

  final int[] memory;
  final Object[] sites;

  /** Where generated code leaves the numbers for a call that takes more than a few. */
  final int[] operands;

  final TrialBlock block;

  /** The column of each report that has no key. */
  final long[][] unkeyed;

  final long[] keys = new long[TrialBlock.LANES];
  final PoolRoller pool = new PoolRoller();
  int lane;
  int stepsLeft;
  int depth;
  int stackTop;

  /** The key of the trial, or of the innermost luck block. */
  long luck;

  /** Added to the position of every word, in a program with choices. It is 0 in a real game. */
  long salt;

  Chooser chooser = Chooser.HABIT;

  private final OptionList options;
  private final ProgramImage image;

  private final OddsCache[] oddsCaches;
  private final SumTables[] handfuls = new SumTables[SumTables.MOST_SIDES + 1];
  private final SwarCounter[] swarCounters = new SwarCounter[SumTables.MOST_SIDES + 1];
  private final LuckVisits visits = new LuckVisits();
  private final ShadowStack callStack;
  private final int streams;

  /** For each open luck block, the words that each stream has given in it. */
  private int[] counters;

  private int countersStart;
  private long[] outerLuck = new long[8];
  private int luckDepth;
  private boolean metLargeNumber;

  Machine(ProgramImage image, TrialBlock block) {
    this.image = image;
    this.block = block;
    memory = new int[image.memorySize()];
    int at = 0;
    for (Storage table : image.tables()) {
      System.arraycopy(image.cellsOf(table), 0, memory, at, table.size());
      at += table.size();
    }
    metLargeNumber = !Arrays.stream(memory, 0, at).allMatch(SmallIntegers::holds);
    sites = image.sites().toArray();
    options = new OptionList(memory);
    operands = new int[image.mostOperands()];
    streams = image.streams();
    counters = new int[streams * (outerLuck.length + 1)];
    callStack = new ShadowStack(sites.length);
    oddsCaches = new OddsCache[sites.length];
    // Inlining copies one question to many sites, which share a cache.
    Map<List<Object>, OddsCache> byQuestion = new HashMap<>();
    for (int site = 0; site < sites.length; site++) {
      if (sites[site] instanceof Stmt.Solve solve) {
        int blamed = site;
        LongConsumer bill =
            work -> spend(STEPS_OF_A_SOLUTION + (int) (work / SOLVING_IN_A_STEP), blamed);
        oddsCaches[site] =
            byQuestion.computeIfAbsent(
                List.of(solve.routine(), solve.scale()),
                absent -> new OddsCache(solve, image, bill));
      }
    }
    unkeyed = new long[image.reports().size()][];
    for (Report report : image.reports()) {
      unkeyed[report.index()] =
          report.keyType() == null
              ? Objects.requireNonNull(block.columnFor(report.index(), 0))
              : new long[0];
    }
  }

  /** Defines a generated class, which is unloaded once nothing uses it. */
  public static Class<? extends Machine> define(byte[] bytecode) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClass(bytecode, true)
          .lookupClass()
          .asSubclass(Machine.class);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Plays the block's lanes from {@code from} up to {@code to}. Lane 0 is trial {@code firstTrial}.
   */
  public abstract void play(long seedKey, long firstTrial, int from, int to);

  /**
   * Whether a table, a pool or a library has put a number in the cells that isn't one of the {@link
   * SmallIntegers}. Speculative code guards only its own stores.
   */
  public final boolean metLargeNumber() {
    return metLargeNumber;
  }

  /** The steps that the last trial took: a measure of work that is the same on any computer. */
  public final int stepsSpent() {
    return Limits.STEPS_IN_A_TRIAL - stepsLeft;
  }

  public final void chooseWith(Chooser newChooser) {
    chooser = newChooser;
  }

  /**
   * Makes all the chance that is left in this trial follow from a new salt, which is not 0. A
   * chooser may call it.
   */
  public void changeLuck(long newSalt) {
    salt = newSalt;
  }

  final void startChoices(long seedKey, long firstTrial) {
    salt = 0;
    chooser.startTrial(seedKey, firstTrial + lane);
  }

  final void choose(int seat, int list, int items, int site) {
    if (memory[list] > 1) {
      narrow(seat, options.at(sites[site], list, items));
    }
  }

  void narrow(int seat, OptionList open) {
    chooser.narrow(seat, open);
  }

  /** What a hand holds, given the salt when it took its word. */
  final long freshen(long word, long saltThen) {
    return saltThen == salt ? word : RandomWords.word(word + salt);
  }

  /**
   * As {@link RandomWords#takesTheLead}. Lots from before a change of luck are void, and the leader
   * has already beaten its rivals, so a plain step of reservoir sampling stands in for them.
   */
  final int drawLot(long unmixed, long saltThen, int position, int leader, int rivals) {
    if (saltThen == salt) {
      return RandomWords.takesTheLead(unmixed, position, leader, rivals);
    }
    long word = SplitMix64.fold(SplitMix64.mix(unmixed + salt), position) >>> 1;
    return RandomWords.nextFace(word, rivals) == 0 ? 1 : 0;
  }

  /** Empty unless the program was compiled to be profiled. */
  public final ShadowStack callStack() {
    return callStack;
  }

  final void enterProfiled(int site) {
    callStack.enter(site);
  }

  final void leaveProfiled() {
    callStack.leave();
  }

  final void startCalls() {
    depth = 0;
    stackTop = image.stackStart();
  }

  final void startLuck(long key) {
    luck = key;
    visits.clear();
  }

  final void startStreams() {
    luckDepth = 0;
    countersStart = 0;
    Arrays.fill(counters, 0, streams, 0);
  }

  final long nextPosition(int stream, long streamKey, int words) {
    counters[countersStart + stream] += words;
    return luck + streamKey + counters[countersStart + stream] * SplitMix64.GOLDEN;
  }

  /** The total of ordinary dice. */
  final int sum(long word, int count, int sides) {
    spend(count >> 2, 0);
    return isSmall(sides)
        ? sumTablesOf(sides).sum(word, count)
        : RandomWords.sum(word, count, sides);
  }

  /** How many ordinary dice show from {@code low} to {@code high}. */
  final int count(long word, int count, int sides, int low, int high) {
    spend(count >> 2, 0);
    if (sides == 6) {
      return SwarCounter.D6.count(word, count, low, high);
    } else if (!isSmall(sides)) {
      return RandomWords.count(word, count, sides, low, high);
    } else if (swarCounters[sides] == null) {
      swarCounters[sides] = SwarCounter.of(sides);
    }
    return swarCounters[sides].count(word, count, low, high);
  }

  private static boolean isSmall(int sides) {
    return sides > 1 && sides <= SumTables.MOST_SIDES;
  }

  private SumTables sumTablesOf(int sides) {
    if (handfuls[sides] == null) {
      handfuls[sides] = new SumTables(sides);
    }
    return handfuls[sides];
  }

  /** The key of this visit to a luck block, given that of its first. */
  final long visitLuck(long key, int site) {
    if (visits.size() == Limits.LUCK_BLOCKS_IN_A_TRIAL) {
      throw new DiagnosticException(
          Diagnostic.error(
                  (Span) sites[site],
                  "this trial has more luck blocks than the limit of "
                      + Spelling.number(Limits.LUCK_BLOCKS_IN_A_TRIAL))
              .help("check that every loop has a way to end"));
    }
    int earlierVisits = visits.visit(key);
    return earlierVisits == 0 ? key : SplitMix64.fold(~key, earlierVisits);
  }

  final void enterLuck(long key) {
    if (luckDepth == outerLuck.length) {
      outerLuck = Arrays.copyOf(outerLuck, luckDepth * 2);
      counters = Arrays.copyOf(counters, streams * (outerLuck.length + 1));
    }
    outerLuck[luckDepth++] = luck;
    luck = key;
    countersStart += streams;
    Arrays.fill(counters, countersStart, countersStart + streams, 0);
  }

  final void leaveLuck() {
    luck = outerLuck[--luckDepth];
    countersStart -= streams;
  }

  /** Counts work towards the limit. The site is the span to blame. */
  void spend(int steps, int site) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new StepLimitExceeded();
    }
  }

  /** Counts all the turns of a loop, which has at least one, before it starts. */
  final void spendAhead(int first, int last, int stepsPerIteration) {
    long left = stepsLeft - ((long) last - first + 1) * stepsPerIteration;
    if (left < 0) {
      throw new StepLimitExceeded();
    }
    stepsLeft = (int) left;
  }

  /** Enters a recursive routine, and gives the start of its frame. */
  final int enter(int frameSize, int site) {
    int frame = stackTop;
    stackTop += frameSize;
    if (++depth > Limits.CALL_DEPTH || stackTop > memory.length) {
      throw tooDeep((Routine) sites[site]);
    }
    return frame;
  }

  private DiagnosticException tooDeep(Routine routine) {
    return new DiagnosticException(
        depth > Limits.CALL_DEPTH
            ? Faults.tooDeep(routine.span(), routine.name())
            : Diagnostic.error(
                routine.span(),
                "`"
                    + routine.name()
                    + "` has called itself until its arrays hold more than the limit of "
                    + Spelling.number(Limits.MEMORY_SIZE)
                    + " numbers"));
  }

  final void leave(int frame) {
    depth--;
    stackTop = frame;
  }

  /**
   * Rolls the term at a site from {@link #operands}. A list goes to the cells from {@code list} on.
   */
  int roll(long word, int list, int site) {
    FlatDiceTerm term = (FlatDiceTerm) sites[site];
    int result = pool.roll(term, word, operands);
    for (int rank = 0; term.sorted && rank < result; rank++) {
      memory[list + rank] = pool.highest(rank);
      metLargeNumber |= !SmallIntegers.holds(memory[list + rank]);
    }
    spend(pool.thrown() / 4, site);
    return result;
  }

  final int solve(int site) {
    return oddsCaches[site].answer(operands);
  }

  /** The same for a rule of one number, at a fixed scale, which are what strategies ask most. */
  final int solve(int argument, int scale, int site) {
    return oddsCaches[site].answer(argument, scale);
  }

  /** Reports the value if the guard is 1, with no branch on it. */
  final void reportIf(int guard, int value, int report) {
    long[] column = unkeyed[report];
    if (((column[lane] ^ TrialBlock.ABSENT) & -(long) guard) != 0) {
      throw Arithmetic.failure();
    }
    column[lane] = Arithmetic.select(guard, value, column[lane]);
  }

  final void report(int value, int report) {
    record(unkeyed[report], value);
  }

  final void report(int key, int value, int report) {
    record(Objects.requireNonNull(block.columnFor(report, key)), value);
  }

  private void record(long[] column, int value) {
    if (column[lane] != TrialBlock.ABSENT) {
      throw Arithmetic.failure();
    }
    column[lane] = value;
  }

  /**
   * Takes a library's list into the cells from {@code list} on, zeroing those that it doesn't fill.
   */
  final void receive(IntList items, int list, int capacity, boolean heldAList) {
    int stale = heldAList ? memory[list] : capacity;
    int size = Objects.checkIndex(items.size(), capacity + 1);
    memory[list] = size;
    if (!SmallIntegers.holds(items.magnitude())) {
      metLargeNumber = true;
    }
    items.copyTo(memory, list + 1, capacity <= SHORT_LIST ? capacity : Math.max(size, stale));
  }

  /** Copies a list into a reusable holder, to be passed to a library. */
  final IntList send(int list, IntList holder) {
    holder.copyFrom(memory, list + 1, memory[list]);
    return holder;
  }
}
