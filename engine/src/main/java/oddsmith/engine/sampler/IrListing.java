package oddsmith.engine.sampler;

import java.util.HashSet;
import java.util.Set;
import oddsmith.engine.DeepStack;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.IrPrinter;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.optimiser.IfConversion;
import oddsmith.engine.optimiser.OptimisationLevel;
import oddsmith.engine.optimiser.Optimiser;
import oddsmith.engine.optimiser.RefillAnalysis;
import oddsmith.engine.program.Program;

/**
 * A scenario's IR as {@link IrPrinter} prints it.
 *
 * @param lowered as the front end made it, which is what the exact evaluator reads
 * @param optimised as the code generator gets it for fast trials
 */
public record IrListing(String lowered, String optimised) {
  public static IrListing of(Program program) {
    return DeepStack.call(
        () -> {
          String lowered = IrPrinter.print(program.entry());
          return new IrListing(
              lowered,
              ControlFlow.forcesRolls(program.entry()) ? lowered : optimised(program.entry()));
        });
  }

  private static String optimised(Routine entry) {
    Routine optimised = Optimiser.optimise(entry, OptimisationLevel.SPECULATIVE);
    Set<Routine> compiled = new HashSet<>(ControlFlow.reachableFrom(optimised));
    // A routine that is only solved is never compiled.
    return IrPrinter.print(
        optimised,
        routine ->
            compiled.contains(routine)
                ? IfConversion.apply(routine, new RefillAnalysis(routine.body()))
                : routine.body());
  }

  /** Both listings, each under a heading. */
  public String text() {
    return "# As lowered\n\n" + lowered + "\n# As optimised\n\n" + optimised;
  }
}
