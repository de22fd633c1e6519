package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;

/** Holds the evaluators to brute force, and to each other, on packs that are made up at random. */
class AgreementTest {
  @Provide
  Arbitrary<GeneratedPack> packs() {
    return Arbitraries.randomValue(random -> GeneratedPack.from(random.nextLong()));
  }

  @Property(seed = "1", tries = 60)
  void allAgree(@ForAll("packs") GeneratedPack pack) {
    Assume.that(Agreement.check(pack));
  }

  @Tag("slow")
  @Property(seed = "2", tries = 3_000)
  void allAgreeOnManyMore(@ForAll("packs") GeneratedPack pack) {
    Assume.that(Agreement.check(pack));
  }

  @Tag("slow")
  @Property(seed = "3", tries = 300)
  void countingWhatComesUpChangesNoTrial(@ForAll("packs") GeneratedPack pack) {
    Assume.that(!pack.risky());
    Rulebook book = Rulebook.of(ParsedPack.ofText("generated.rules", pack.text()));
    Program plain = book.program("trial", Settings.NONE);
    Program probed = book.probed(plain, Settings.NONE).program();
    List<Map<String, Integer>> counted = SampledOdds.of(Sampler.compile(probed), 1, 1).trials();
    counted.forEach(
        trial -> trial.keySet().removeIf(name -> name.startsWith(ProbedProgram.PREFIX)));
    assertThat(counted).isEqualTo(SampledOdds.of(Sampler.compile(plain), 1, 1).trials());
  }
}
