package oddsmith.engine.sampler;

import java.util.List;
import java.util.SortedMap;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.Shown;
import oddsmith.engine.runtime.TraceStep;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * One trial, step by step.
 *
 * @param stepsLeftOut how many steps there were past those kept
 * @param failure why the trial stopped early, if it did
 */
public record Trace(
    List<TraceStep> steps,
    List<Shown> shows,
    long stepsLeftOut,
    SortedMap<Figure, Datum> reports,
    @Nullable Diagnostic failure) {}
