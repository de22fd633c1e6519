package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.EagerCircuits;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.DiagnosticException;
import org.apache.commons.math3.fraction.BigFraction;

/** What must hold of one generated pack. */
final class Agreement {
  private static final int BLOCKS = 12;
  private static final long[] RAREST_PATHS = {1_000_000, 5_000};

  /** What the checker can find in a risky pack without playing it. */
  private static final Pattern FOUND_AT_LOAD =
      Pattern.compile("division by zero|overflow|out of range|no row|negative number of dice");

  private Agreement() {}

  /** Gives false if the pack is of no use, because it has too many paths or its fault is plain. */
  static boolean check(GeneratedPack pack) {
    Program program;
    try {
      program =
          Rulebook.of(ParsedPack.ofText("generated.rules", pack.text()))
              .program("trial", Settings.NONE);
    } catch (DiagnosticException e) {
      assertThat(pack.risky()).as("%s", e.getMessage()).isTrue();
      assertThat(e.getMessage()).containsPattern(FOUND_AT_LOAD);
      return false;
    }
    BruteForce expected = bruteForce(pack);
    if (expected == null) {
      return false;
    }
    Solution solution = null;
    try {
      solution = ExactSolver.solve(program, Effort.QUICK);
      requireSame(expected, solution);
      requireWithin(Supports.of(program), solution);
    } catch (Unsolvable e) {
      assertThat(expected.missing).as("%s", e.getMessage()).isNotEqualTo(BigFraction.ZERO);
    } catch (DiagnosticException e) {
      requireExpected(expected, e.getMessage());
    }
    requireOfCircuits(expected, program);
    SampledOdds sample = sampled(program, pack.seed());
    if (sample.failure() != null) {
      assertThat(solution).as(sample.ending()).isNull();
      requireExpected(expected, sample.ending());
    } else if (solution != null) {
      sample.requireCloseTo(solution);
    }
    return true;
  }

  /** Holds circuits to brute force, wherever they can be used. It gives whether any was. */
  static boolean requireOfCircuits(BruteForce expected, Program program) {
    try {
      EagerCircuits solved = EagerCircuits.solve(program);
      requireSame(expected, solved.solution());
      return solved.usedAny();
    } catch (BudgetExhausted e) {
      assertThat(expected.missing).isNotEqualTo(BigFraction.ZERO);
    } catch (PathFault e) {
      requireExpected(expected, new DiagnosticException(e.diagnostic()).getMessage());
    }
    return false;
  }

  private static void requireWithin(Supports supports, Solution solution) {
    solution
        .chances()
        .forEach(
            (figure, chances) ->
                assertThat(List.of(chances.firstKey(), chances.lastKey()))
                    .as("%s within %s", figure.name(), supports.of(figure))
                    .allMatch(
                        v -> supports.of(figure).low() <= v && v <= supports.of(figure).high()));
  }

  /** Trials that are the same with optimisations on, with them off, and in a trace. */
  private static SampledOdds sampled(Program program, long seed) {
    SampledOdds sample = SampledOdds.of(Sampler.compile(program), seed, BLOCKS);
    SampledOdds plain = SampledOdds.of(Sampler.compileUnoptimised(program), seed, BLOCKS);
    assertThat(sample.ending()).isEqualTo(plain.ending());
    for (int i = 0; i < sample.trials().size(); i++) {
      if (!sample.trials().get(i).equals(plain.trials().get(i))) {
        assertThat(sample.trials().get(i)).as("trial %d", i + 1).isEqualTo(plain.trials().get(i));
      }
    }
    if (sample.failure() != null) {
      Trace trace = Tracer.trace(program, seed, sample.failure().trial(), List.of());
      assertThat(trace.failure()).isNotNull();
      assertThat(sample.failure().getMessage()).contains(trace.failure().message());
      return sample;
    }
    int trial = Math.floorMod(seed, sample.trials().size());
    Map<String, Integer> traced = new HashMap<>();
    Tracer.trace(program, seed, trial + 1L, List.of())
        .reports()
        .forEach((figure, value) -> traced.put(figure.name(), value.scalar()));
    assertThat(traced).as("the trace of trial %d", trial + 1).isEqualTo(sample.trials().get(trial));
    return sample;
  }

  static BruteForce bruteForce(GeneratedPack pack) {
    for (long rarest : RAREST_PATHS) {
      try {
        return new BruteForce(pack.trial(), rarest);
      } catch (BruteForce.TooMany e) {
        continue;
      }
    }
    return null;
  }

  /** A fault that brute force didn't meet can only lie on a path that it abandoned. */
  static void requireExpected(BruteForce expected, String message) {
    if (expected.missing.equals(BigFraction.ZERO)) {
      assertThat(expected.faults).as("%s", message).isNotEmpty();
      assertThat(message).containsPattern(String.join("|", expected.faults));
    } else {
      assertThat(message).containsPattern(Playthrough.ALL_FAULTS);
    }
  }

  /** Each side's chances are lower bounds, short by no more than what that side left out. */
  private static void requireSame(BruteForce expected, Solution solution) {
    assertThat(expected.faults).isEmpty();
    BigFraction unresolved = solution.unresolved();
    boolean finite = expected.missing.equals(BigFraction.ZERO);
    assertThat(unresolved)
        .isBetween(
            BigFraction.ZERO, finite ? BigFraction.ZERO : new BigFraction(1, 1_000_000_000_000L));
    Map<String, Map<Integer, BigFraction>> found = new TreeMap<>();
    solution.chances().forEach((figure, chances) -> found.put(figure.name(), chances));
    if (finite) {
      assertThat(found).isEqualTo(expected.chances);
      return;
    }
    assertThat(found.keySet()).containsAll(expected.chances.keySet());
    found.forEach(
        (figure, chances) -> {
          Map<Integer, BigFraction> counted = expected.chances.getOrDefault(figure, Map.of());
          counted.forEach(
              (value, chance) ->
                  assertThat(chances.getOrDefault(value, BigFraction.ZERO).add(unresolved))
                      .as("%s = %d", figure, value)
                      .isGreaterThanOrEqualTo(chance));
          assertThat(roughTotal(chances))
              .as(figure)
              .isLessThanOrEqualTo(roughTotal(counted) + decimal(expected.missing) + 1e-12);
        });
  }

  private static double roughTotal(Map<Integer, BigFraction> chances) {
    return chances.values().stream().mapToDouble(Agreement::decimal).sum();
  }

  static double decimal(BigFraction fraction) {
    return new BigDecimal(fraction.getNumerator())
        .divide(new BigDecimal(fraction.getDenominator()), MathContext.DECIMAL64)
        .doubleValue();
  }
}
