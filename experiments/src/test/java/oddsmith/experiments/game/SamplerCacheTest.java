package oddsmith.experiments.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which settings share compiled code, and that sharing never changes a trial. */
class SamplerCacheTest {
  private static final String SUM = "param n = 2\nparam m = 1\nscenario s { report r = (n)d6 + m }";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "scenario s { report r = (n)d6 + d(n + 1) + count(5d6kh(n) >= n) }",
        "const twice = 2 * n\nparam more = twice + 1\nscenario s { report r = d(twice) + d(more) }",
        "const xs = [n, 5, 7]\nscenario s { let x = pick y in xs where y != 5\n report r = x }",
        "scenario s { input k = n + 1\n report r = pick x in 1..k }",
        "scenario s { if n > 2 { report only = d6 }\n report r[n] = d6 }",
        "state left = 3 * n\nscenario s { while left > 0 { left -= d4 }\n report r = left }",
        "rule hit(b: int) = d6 + b > n\nscenario s { report r = odds(hit(1), 600) }",
        "rule a() = (n)d4\nrule b() = d6 + average(a(), 10)\nscenario s { report r = average(b(), 10) }",
        "chart c on d(n) { 1 -> 4\n 2+ -> 9 }\nscenario s { report r = c() }",
      })
  void aNumberIsData(String rules) {
    assertThat(programsCompiled("param n = 2\n" + rules, "n=2", "n=3", "n=4")).isEqualTo(1);
  }

  @Test
  void soAreFlagsRulingsAndTables() {
    String rules =
        """
        param on = true
        param costs = [1, 2, 3]
        param extra: int[up to 3] = []
        ruling ties "Who wins a tie?" { first "The first", second "The second" }
        scenario s {
          let bonus = match ties { first -> 1, second -> d4 }
          report r = costs[d3] + bonus + sum(extra) + if on { d6 } else { 0 }
        }
        """;
    assertThat(programsCompiled(rules, "on=false", "costs[2]=9", "ties=second", "extra=[4,5]"))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "scenario s { let k = n\n var xs: int[k]\n report r = xs.size + d6 + m }",
        "scenario s { let xs = all(x in 1..n where x > 0)\n report r = xs.size + d6 + m }",
        "scenario s { let xs = pool((n)d6)\n report r = xs[1] + m }",
        "scenario s { report r = d{1..n} + m }",
        "rule f(x: int = n) = x + d6\nscenario s { report r = f() + m }",
        "chart c on d6 { 1..n -> 0\n else -> m }\nscenario s { report r = c() }",
        "rule f() -> int { if n > 0 { return d(n) } }\nscenario s { report r = f() + m }",
        "scenario s { if n > 9 { force 6 }\n report r = d(n) + m }",
      })
  void whatCannotBeDataHasCodeForEachValue(String rules) {
    assertThat(
            programsCompiled(
                "param n = 2\nparam m = 1\n" + rules, "n=2,m=1", "n=3,m=1", "n=2,m=2", "n=3,m=2"))
        .isEqualTo(2);
  }

  @Test
  void aSettingThatWasNotAnnouncedIsOpenedOnceItDiffers() {
    Game game = game(SUM);
    Sampler first = sampler(game, "n=1");
    assertThat(sampler(game, "n=1").sharesCodeWith(first)).isTrue();
    Sampler second = sampler(game, "n=2");
    assertThat(second.sharesCodeWith(first)).isFalse();
    assertThat(sampler(game, "n=3").sharesCodeWith(second)).isTrue();
    assertThat(sampler(game, "n=3,m=5").sharesCodeWith(second)).isFalse();
  }

  @Test
  void oldCodeIsDropped() {
    Game game = game("param n = 1\nscenario s { report r = d{0..n} }");
    Sampler first = sampler(game, "n=1");
    IntStream.rangeClosed(2, 20).forEach(n -> sampler(game, "n=" + n));
    assertThat(sampler(game, "n=1").sharesCodeWith(first)).isFalse();
  }

  @Test
  void aFailureIsWordedForItsOwnSettings() {
    Game game = game("param n = 2\nscenario s { let xs = [1, 2, 3]\n report r = xs[n] + d6 }");
    game.samplers().vary("s", List.of("n"));
    Sampler sound = sampler(game, "n=3");
    Sampler faulty = sampler(game, "n=4");
    assertThat(faulty.sharesCodeWith(sound)).isTrue();
    assertThatThrownBy(() -> block(faulty.newKernel(1), 1))
        .hasMessageContaining("index 4 is out of range");
  }

  @Test
  void aLongRunPlaysTheSameTrialsOnceItsSettingsAreFolded() {
    Game game = game(SUM);
    game.samplers().vary("s", List.of("n", "m"));
    Kernel kernel = sampler(game, "n=3,m=4").newKernel(1);
    Map<String, String> atFirst = block(kernel, 1);
    for (long trial = 1; trial < 1_100_000; trial += TrialBlock.LANES) {
      kernel.play(trial, TrialBlock.LANES);
    }
    assertThat(kernel.hasLeftSharedCode()).isTrue();
    assertThat(block(kernel, 1)).isEqualTo(atFirst);
  }

  @Test
  void aTrialThatFailsOnlyOnSharedCodeIsPlayedFolded() {
    Game game =
        game(
            "param n = 2\nscenario s { var z = 0\n report r = d1 in (1, if n > 0 { let k = n\n k / z } else { 0 }) }");
    game.samplers().vary("s", List.of("n"));
    Sampler sampler = sampler(game, "n=3");
    Kernel kernel = sampler.newKernel(1);
    assertThat(block(kernel, 1))
        .isEqualTo(block(Sampler.compile(sampler.program()).newKernel(1), 1));
    assertThat(kernel.hasLeftSharedCode()).isTrue();
  }

  /** Plays each point against its folded program, and counts the different pieces of code. */
  private static int programsCompiled(String rules, String... points) {
    Game game = game(rules);
    SamplerCache.expect(Stream.of(points).map(p -> game.setup("s", Settings.parse(p))).toList());
    List<Sampler> different = new ArrayList<>();
    for (String point : points) {
      Sampler sampler = sampler(game, point);
      Kernel kernel = sampler.newKernel(1);
      assertThat(block(kernel, 1))
          .as(point)
          .isEqualTo(block(Sampler.compileUnoptimised(sampler.program()).newKernel(1), 1));
      assertThat(kernel.hasLeftSharedCode()).isFalse();
      if (different.stream().noneMatch(sampler::sharesCodeWith)) {
        different.add(sampler);
      }
    }
    return different.size();
  }

  private static Game game(String rules) {
    return Game.of(ParsedPack.ofText("test.rules", rules));
  }

  private static Sampler sampler(Game game, String settings) {
    return game.samplers().samplerOf(game.setup("s", Settings.parse(settings)).program());
  }

  private static Map<String, String> block(Kernel kernel, long first) {
    TrialBlock block = kernel.play(first, TrialBlock.LANES);
    Map<String, String> columns = new TreeMap<>();
    for (int column = 0; column < block.columnCount(); column++) {
      columns.put(block.figure(column).name(), Arrays.toString(block.column(column)));
    }
    return columns;
  }
}
