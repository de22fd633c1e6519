package oddsmith.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
class LocalModeIT {
  private static void assertSameAsThreads(String command) throws Exception {
    Process threads = Launch.oddsmith(command);
    assertThat(Launch.output(Launch.oddsmith(command + " --spark local[2]"), 0))
        .isEqualTo(Launch.output(threads, 0));
  }

  @Test
  void aComparisonPrintsTheSameBytes() throws Exception {
    assertSameAsThreads("compare special-maps swim --try heavy=true --trials 5000 --format json");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "run yarlreck campaign --trials 2000",
        "sweep special-maps swim --over models=1..12 --trials 5000",
        "why special-maps swim --measure mean(survivors) --trials 2000",
        "tune special-maps swim --over models --target mean(survivors)=5 --trials 20000"
      })
  void soDoOtherCommands(String command) throws Exception {
    assertSameAsThreads(command);
  }

  @Test
  void anAddressOfNoKnownKindIsRefused() throws Exception {
    assertThat(Launch.output(Launch.oddsmith("odds d6 --spark here"), 2))
        .startsWith("error: `here` isn't the address of a Spark master");
  }
}
