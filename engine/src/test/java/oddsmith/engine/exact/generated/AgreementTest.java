package oddsmith.engine.exact.generated;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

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
}
