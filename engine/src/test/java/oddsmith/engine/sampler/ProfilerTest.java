package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import oddsmith.engine.program.Program;
import org.junit.jupiter.api.Test;

class ProfilerTest {
  @Test
  void countsEachRulesCallsAndAccountsForEveryLook() {
    Program program =
        Trials.program(
            """
        rule descend(depth: int) -> int {
          if depth == 0 { return d6 }
          return descend(depth - 1)
        }
        scenario s { report x = descend(4) }
        """);

    Profile profile = Profiler.profile(program, 1, 1_000, Duration.ofMillis(50));

    Map<String, Profile.Rule> rules =
        profile.rules().stream().collect(Collectors.toMap(Profile.Rule::name, rule -> rule));
    assertThat(rules).containsOnlyKeys("s", "descend");
    assertThat(rules.get("descend").calls()).isEqualTo(5 * profile.trials());
    assertThat(rules.get("s").withCallees()).isEqualTo(profile.looks());
    assertThat(rules.get("s").inItself() + rules.get("descend").inItself())
        .isEqualTo(profile.looks());
  }

  @Test
  void aFaultInTheRulesIsExplained() {
    Program program = Trials.program("scenario s { report x = 1 / (d6 - 1) }");

    assertThatThrownBy(() -> Profiler.profile(program, 1, 1_000, Duration.ofMillis(50)))
        .isInstanceOf(TrialFailure.class)
        .hasMessageContaining("division by zero");
  }
}
