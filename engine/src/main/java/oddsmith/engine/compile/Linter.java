package oddsmith.engine.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;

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

  /**
   * Holds each chart that is read with {@code .at} to its own dice, and to those that it is given.
   * A load lets such a chart pass, since a trial may never ask for the missing row.
   */
  static List<Diagnostic> ofChartsRead(SymbolTable symbols, Symbol scenario, Settings settings) {
    Diagnostics found = new Diagnostics();
    DeepStack.call(
        () ->
            LoweringPass.run(
                symbols,
                settings,
                found,
                new CompileBudget(),
                pass -> {
                  pass.build().startLinting();
                  return pass.lowerScenario(scenario);
                }));
    found.throwIfAnyErrors();
    return found.warnings();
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
