package oddsmith.packs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.runtime.TraceStep;
import oddsmith.engine.sampler.Tracer;
import org.junit.jupiter.api.Test;

/** A rollout has the real game's map, which a library holds, but not the library's next dice. */
class ThinkingOnMapsTest {
  private static final String ISLAND =
      "hexmap.generate_island(land: 20, lakes: 0, double_lakes: 0, realms: 2, realm_size: 3,"
          + " inland_sites: 0, coastal_sites: 0)\n";

  private static final String CALL = "let even = choose \"Is the capital's tile even?\"\n";

  private static List<Double> worths(String steps) {
    String rules =
        "use \"std/hexmap\"\nscenario game {\n"
            + steps
            + "report won = even == (hexmap.capital(1) mod 2 == 0)\ngoal highest won\n}\n";
    Program program =
        Rulebook.of(ParsedPack.ofText("test.rules", rules))
            .program("game", Settings.parse("plays=think"));
    return Tracer.trace(program, 1, 1, List.of()).steps().stream()
        .map(TraceStep::worth)
        .filter(Objects::nonNull)
        .map(OptionWorth::mean)
        .toList();
  }

  @Test
  void anIslandThatIsLaidIsKnown() {
    assertThat(worths(ISLAND + CALL)).containsExactlyInAnyOrder(0.0, 1.0);
  }

  /** At about even odds, 25 islands all agree once in 10 million seeds. */
  @Test
  void anIslandToComeIsNot() {
    assertThat(worths(ISLAND + CALL + ISLAND)).hasSize(2).doesNotContain(0.0, 1.0);
  }
}
