package oddsmith.engine.rollout;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.runtime.TraceStep;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.sampler.Trials;

/** What the tests of thinking share. */
final class Thoughts {
  /** Push your luck, for two. The habit banks too soon. */
  static final String PIG =
      """
      rule turn(seat: int, banked: int) -> int {
        var pot = 0
        while banked + pot < 15 {
          let die = d6
          if die == 1 { return 0 }
          pot += die
          if not (choose "Again?" for seat by pot < 3) { break }
        }
        return pot
      }
      scenario game {
        var banked: int[2]
        var seat = 2
        var turns = 0
        while banked[seat] < 15 {
          seat = 3 - seat
          banked[seat] += turn(seat, banked[seat])
          turns += 1
        }
        for each in 1..2 { report won[each] = each == seat }
        report turns
        goal highest won
      }
      """;

  private Thoughts() {}

  static double mean(String rules, String figure, int trials, String... settings) {
    return Arrays.stream(Trials.byName(rules, trials, settings).get(figure))
        .average()
        .orElseThrow();
  }

  static List<OptionWorth> worths(Program program, long trial) {
    return worths(Tracer.trace(program, 1, trial, List.of()));
  }

  static List<OptionWorth> worths(Trace trace) {
    return trace.steps().stream().map(TraceStep::worth).filter(Objects::nonNull).toList();
  }
}
