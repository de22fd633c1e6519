package oddsmith.engine.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;

/** Adds the warnings that take some solving to find, and so aren't looked for at every load. */
final class Linter {
  private Linter() {}

  static List<Diagnostic> warnings(
      Outline outline, BiFunction<String, Settings, Program> programs) {
    List<Diagnostic> warnings = new ArrayList<>(outline.warnings());
    for (Expectation expect : outline.expectations()) {
      Program program = programs.apply(expect.scenario(), expect.settings());
      if (expect.low() != null && expect.low().equals(expect.high()) && !isSolvable(program)) {
        warnings.add(
            Diagnostic.warning(
                    expect.span(),
                    "`"
                        + expect.scenario()
                        + "` is sampled, and a sampled `==` can fail but never pass")
                .help("give it room with `between A and B`"));
      }
    }
    return warnings;
  }

  private static boolean isSolvable(Program program) {
    if (program.players().lookAhead()) {
      // Best play is solved or refused, and never sampled.
      return !program.players().any(Play.THINK);
    }
    try {
      ExactSolver.solve(program, Effort.QUICK);
      return true;
    } catch (Unsolvable tooLarge) {
      return false;
    }
  }
}
