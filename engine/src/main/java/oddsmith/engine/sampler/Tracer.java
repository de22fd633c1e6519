package oddsmith.engine.sampler;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.RandomWords;
import oddsmith.engine.runtime.TraceRecorder;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;

/**
 * Plays one trial with logging on. Unless rolls are forced, it is the very trial that a run plays.
 */
public final class Tracer {
  private static final int MOST_STEPS = 200_000;

  private Tracer() {}

  public static Trace trace(Program program, long seed, long trial, List<ForcedRoll> forced) {
    return DeepStack.call(
        () -> {
          requireKnownRules(program, forced);
          TrialBlock block = new TrialBlock(program.reports());
          Seating seating = new Seating(program, true);
          DebugMachine machine =
              (DebugMachine)
                  CompiledProgram.of(seating.entry(), program.reports(), CompileMode.TRACED)
                      .newMachine(block);
          TraceRecorder recorder = new TraceRecorder(program.scenario(), MOST_STEPS, forced);
          seating.seat(machine, forced, true).recordTo(recorder);
          block.start(1);
          Diagnostic failure = machine.attempt(RandomWords.seedKey(seed), trial, 0);
          SortedMap<Figure, Datum> reports = new TreeMap<>();
          for (int column = 0; column < block.columnCount(); column++) {
            if (block.column(column)[0] != TrialBlock.ABSENT) {
              reports.put(
                  block.figure(column),
                  block.figure(column).outcome((int) block.column(column)[0]));
            }
          }
          return new Trace(
              List.copyOf(recorder.steps()),
              List.copyOf(recorder.shows()),
              recorder.stepsLeftOut(),
              reports,
              failure);
        });
  }

  private static void requireKnownRules(Program program, List<ForcedRoll> forced) {
    List<String> known = new ArrayList<>(List.of(program.scenario()));
    ControlFlow.calledBy(program.entry().body())
        .forEach(routine -> known.add(routine.name().replaceAll("\\.at$", "")));
    for (ForcedRoll roll : forced) {
      String rule = roll.rule();
      if (rule != null && !known.contains(rule)) {
        throw new DiagnosticException(
            Diagnostic.error("`" + program.scenario() + "` calls no rule or chart `" + rule + "`")
                .suggestOrList(rule, known));
      }
    }
  }
}
