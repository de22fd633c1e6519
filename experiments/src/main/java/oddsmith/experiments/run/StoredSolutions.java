package oddsmith.experiments.run;

import java.math.BigInteger;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.Sha256;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.store.ResultStore;
import oddsmith.experiments.store.ResultStore.Part;
import oddsmith.experiments.store.Wire;
import org.apache.commons.math3.fraction.BigFraction;

/** Exact odds by way of the store, which also remembers that a quick attempt gave up. */
final class StoredSolutions {
  private static final byte[] GAVE_UP = {};

  private StoredSolutions() {}

  /** As {@link ExactSolver#solve}. Only a full attempt has a refusal that users read. */
  static Solution solve(Program program, Effort effort) {
    ResultStore store = ResultStore.current();
    if (!store.isOn()) {
      return ExactSolver.solve(program, effort);
    }
    String key =
        new Sha256().add("odds").add(effort.name()).add(ProgramDigest.withTraces(program)).hex();
    Optional<byte[]> kept = store.read(key, Part.WHOLE);
    if (kept.isPresent() && kept.get().length > 0) {
      return read(new Wire.In(kept.get()), program);
    } else if (kept.isPresent() && effort == Effort.QUICK) {
      throw new Unsolvable(Diagnostic.error("these odds aren't quick to work out"));
    }
    long started = System.nanoTime();
    try {
      Solution solution = ExactSolver.solve(program, effort);
      store.keep(key, Part.WHOLE, System.nanoTime() - started, () -> bytesOf(solution));
      return solution;
    } catch (Unsolvable tooHard) {
      if (effort == Effort.QUICK) {
        store.keep(key, Part.WHOLE, System.nanoTime() - started, () -> GAVE_UP);
      }
      throw tooHard;
    }
  }

  private static byte[] bytesOf(Solution solution) {
    Wire.Out out = new Wire.Out().number(solution.chances().size());
    solution
        .chances()
        .forEach(
            (figure, chances) -> {
              out.figure(figure).number(chances.size());
              chances.forEach((value, chance) -> write(chance, out.number(value)));
            });
    return write(solution.unresolved(), out).number(solution.rounded() ? 1 : 0).bytes();
  }

  private static Wire.Out write(BigFraction fraction, Wire.Out out) {
    return out.data(fraction.getNumerator().toByteArray())
        .data(fraction.getDenominator().toByteArray());
  }

  private static Solution read(Wire.In in, Program program) {
    SortedMap<Figure, SortedMap<Integer, BigFraction>> all = new TreeMap<>();
    for (int figures = in.integer(); figures > 0; figures--) {
      SortedMap<Integer, BigFraction> chances = new TreeMap<>();
      all.put(in.figure(program.reports()), chances);
      for (int values = in.integer(); values > 0; values--) {
        chances.put(in.integer(), fraction(in));
      }
    }
    return new Solution(all, fraction(in), in.number() != 0);
  }

  private static BigFraction fraction(Wire.In in) {
    return new BigFraction(new BigInteger(in.data()), new BigInteger(in.data()));
  }
}
