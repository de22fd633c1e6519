package oddsmith.experiments.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.experiments.Games;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference.Call;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Margin;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final String RULES =
      """
      enum Fate { safe, lost }
      param need = 4
      param idle = 0
      rule weather() = d20
      scenario s {
        let roll = d6
        report hit = roll >= need
        report fate = if roll >= need { safe } else { lost }
        if roll >= need { report margin = roll - need }
        report weather = weather()
      }
      """;

  private static Variant compare(String rules, String change, RunOptions options) {
    Setup base = Games.setup(rules);
    return compare(base, Change.parse(change, base), options);
  }

  private static Variant compare(Setup base, Change change, RunOptions options) {
    return ComparisonResult.of(Games.RUNNER, base, List.of(change), options, Margin.OF_VERDICTS)
        .variants()
        .get(0);
  }

  private static Difference of(Variant variant, String name) {
    return variant.difference(name).orElseThrow();
  }

  @Test
  void twoExactSidesHaveAnExactDifference() {
    Variant variant = compare(RULES, "need=3", RunOptions.automatic(1));
    assertThat(of(variant, "hit").change().fraction()).isEqualTo(new BigFraction(1, 6));
    assertThat(of(variant, "fate=lost").change().fraction()).isEqualTo(new BigFraction(-1, 6));
    assertThat(of(variant, "fate=lost").verdict()).isEqualTo(Call.LOWER);
    assertThat(of(variant, "margin").change().fraction()).isEqualTo(new BigFraction(1, 2));
    assertThat(of(variant, "share(margin)").change().fraction()).isEqualTo(new BigFraction(1, 6));
    assertThat(variant.differences()).last().extracting(Difference::verdict).isEqualTo(Call.SAME);
  }

  @Test
  void whatAChangeDoesNotReachIsExactlyZero() {
    Difference weather = of(compare(RULES, "need=3", RunOptions.trials(20_000, 1)), "weather");
    assertThat(weather.change().value()).isZero();
    assertThat(weather.differing()).isZero();
    assertThat(weather.verdict()).isEqualTo(Call.SAME);
  }

  /** The sides' variances are 1/4 and 2/9, and that of their difference is 5/36. */
  @Test
  void measuresWhatPairingGains() {
    assertThat(of(compare(RULES, "need=3", RunOptions.trials(200_000, 1)), "hit").pairingGain())
        .isCloseTo(3.4, within(0.1));
  }

  @Test
  void aChangeThatAltersNothingIsZeroWithNoDoubt() {
    Setup base = Games.setup(RULES);
    ParsedPack restated =
        base.game().book().pack().withOverlayText("o", "change rule weather() =   d20");
    for (Change change :
        List.of(
            Change.parse("idle=7", base),
            Change.parse("need=4", base),
            new Change("o", base.in(Game.of(restated))))) {
      Variant variant = compare(base, change, RunOptions.trials(1000, 1));
      assertThat(variant.untouched()).as(change.name()).isTrue();
      assertThat(variant.differences())
          .hasSize(6)
          .allSatisfy(
              one -> {
                assertThat(List.of(one.change().low(), one.change().high()))
                    .containsExactly(0.0, 0.0);
                assertThat(one.verdict()).isEqualTo(Call.SAME);
              });
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "change rule weather() = d12",
        "change rule weather() = -d20",
        "change rule weather() = d20r1",
        "change rule weather() = other()\nrule other() = d20"
      })
  void anyRealChangeCountsAsOne(String overlay) {
    Setup base = Games.setup(RULES);
    Game changed = Game.of(base.game().book().pack().withOverlayText("o", overlay));
    assertThat(ProgramDigest.same(base.program(), base.in(changed).program())).isFalse();
  }

  @Test
  void twoPacksAreLinedUpByName() {
    Setup old =
        Games.setup(
            "enum E { a, b }\nscenario s { report gone = 1; report e = if d6 > 2 { a } else { b } }");
    Game today =
        Games.game(
            "enum E { c, b, a }\nscenario s { report e = match d6 { 1 -> c; 2 -> b; else -> a }; report fresh = 1 }");
    Variant variant =
        compare(old, new Change("today", old.in(today)), RunOptions.trials(60_000, 1));
    assertThat(of(variant, "e=a").differing()).isZero();
    assertThat(of(variant, "e=c").change().value()).isCloseTo(1.0 / 6, within(0.01));
    assertThat(of(variant, "e=b").change().value()).isEqualTo(-of(variant, "e=c").change().value());
    assertThat(variant.onlyBefore()).containsExactly("gone");
    assertThat(variant.onlyAfter()).containsExactly("fresh");
  }

  @Test
  void theTrialsItAsksForSettleIt() {
    String rules =
        "param b = false\nrule other() = d6\nscenario s { report hit = (if b { other() } else { d6 }) > 3 }";
    Difference few = of(compare(rules, "b=true", RunOptions.trials(500, 1)), "hit");
    assertThat(few.verdict()).isEqualTo(Call.TOO_CLOSE_TO_CALL);
    assertThat(
            of(compare(rules, "b=true", RunOptions.trials(few.trialsNeeded(), 1)), "hit").verdict())
        .isEqualTo(Call.SAME);
  }

  /** The true change is 1/6. The trials to try are meant to settle it most of the time. */
  @Test
  void aChangeThatLooksLargeAsksForFarFewerTrialsThanTheWorstCase() {
    String rules = "param need = 4\nscenario s { report hit = d6 >= need }";
    Difference few = of(compare(rules, "need=3", RunOptions.trials(30, 1)), "hit");
    assertThat(few.verdict()).isEqualTo(Call.TOO_CLOSE_TO_CALL);
    assertThat(few.trialsToTry()).isBetween(31L, few.trialsNeeded() / 20);
    assertThat(
            of(compare(rules, "need=3", RunOptions.trials(few.trialsToTry(), 1)), "hit").verdict())
        .isEqualTo(Call.HIGHER);
  }

  @Test
  void precisionAppliesToTheDifferences() {
    Variant variant = compare(RULES, "need=3", RunOptions.precision(0.004, 10_000_000, 1));
    assertThat(variant.differences()).allMatch(one -> one.change().error() <= 0.004);
    assertThat(variant.run().trials()).isLessThan(1_000_000);
  }
}
