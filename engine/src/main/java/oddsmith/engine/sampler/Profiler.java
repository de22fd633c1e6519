package oddsmith.engine.sampler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.codegen.ProfileSite;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.optimiser.OptimisationLevel;
import oddsmith.engine.optimiser.Optimiser;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.runtime.RandomWords;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;

/** A sampling profiler: one thread plays trials while another samples their shadow stack. */
public final class Profiler {
  private static final long NANOS_BETWEEN_LOOKS = 100_000;

  /** Time and calls, by the rule's name. */
  private static final class Tally {
    final Span span;
    long calls;
    long inItself;
    long withCallees;

    Tally(Span span) {
      this.span = span;
    }
  }

  private final Program program;
  private final Machine machine;
  private final TrialBlock block;
  private final List<Object> sites;
  private final Map<String, Tally> tallies = new TreeMap<>();
  private long looks;
  private long trials;

  private Profiler(Program program) {
    Seating seating = new Seating(program);
    CompiledProgram compiled =
        CompiledProgram.of(
            Optimiser.optimise(seating.entry(), OptimisationLevel.FOR_PROFILING),
            program.reports(),
            CompileMode.PROFILED);
    this.program = program;
    block = new TrialBlock(program.reports());
    machine = seating.seat(compiled.newMachine(block), List.of(), true);
    sites = compiled.sites();
  }

  /**
   * Plays the first trials over and over: for this long to warm up, then for this long while
   * looking.
   */
  public static Profile profile(Program program, long seed, long mostTrials, Duration each) {
    if (ControlFlow.forcesRolls(program.entry())) {
      throw new DiagnosticException("a scenario that forces rolls can't be profiled");
    }
    return DeepStack.call(
        () -> {
          Profiler profiler = new Profiler(program);
          profiler.play(seed, mostTrials, each);
          Thread looker = new DeepStack(profiler::keepLooking, "oddsmith-profiler");
          looker.start();
          try {
            profiler.play(seed, mostTrials, each);
          } finally {
            looker.interrupt();
            looker.join();
          }
          return profiler.result();
        });
  }

  private void play(long seed, long mostTrials, Duration duration) {
    long end = System.nanoTime() + duration.toNanos();
    long next = 1;
    int lanes = program.players().any(Play.THINK) ? 1 : TrialBlock.LANES;
    do {
      int count = (int) Math.min(lanes, mostTrials - next + 1);
      block.start(count);
      try {
        machine.play(RandomWords.seedKey(seed), next, 0, count);
      } catch (RuntimeException failure) {
        // A kernel says what is wrong with the rules. If nothing is, the fault is the profiler's.
        Sampler.compileUnoptimised(program).newKernel(seed).play(next, count);
        throw failure;
      }
      trials += count;
      next = next + count > mostTrials ? 1 : next + count;
    } while (System.nanoTime() < end && !Thread.currentThread().isInterrupted());
  }

  private void keepLooking() {
    while (!Thread.currentThread().isInterrupted()) {
      Set<Tally> open = new HashSet<>();
      Tally innermost = null;
      for (int site : machine.callStack().look()) {
        innermost = sites.get(site) instanceof ProfileSite callee ? tallyOf(callee) : innermost;
        if (innermost != null && open.add(innermost)) {
          innermost.withCallees++;
        }
      }
      if (innermost != null) {
        innermost.inItself++;
        looks++;
      }
      LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
    }
  }

  private Tally tallyOf(ProfileSite callee) {
    return tallies.computeIfAbsent(callee.name(), name -> new Tally(callee.span()));
  }

  private Profile result() {
    for (int site = 0; site < sites.size(); site++) {
      if (sites.get(site) instanceof ProfileSite callee) {
        tallyOf(callee).calls += machine.callStack().callsAt(site);
      }
    }
    List<Profile.Rule> rules = new ArrayList<>();
    tallies.forEach(
        (name, tally) ->
            rules.add(
                new Profile.Rule(
                    name, tally.span, tally.calls, tally.inItself, tally.withCallees)));
    rules.removeIf(rule -> rule.calls() == 0);
    rules.sort(Comparator.comparingLong(Profile.Rule::inItself).reversed());
    return new Profile(trials, looks, List.copyOf(rules));
  }
}
