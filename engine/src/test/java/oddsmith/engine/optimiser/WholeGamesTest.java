package oddsmith.engine.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.Statistics;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.SamplerTemplate;
import oddsmith.engine.sampler.TrialFailure;

/** Holds optimised code to unoptimised, on games that are too large for brute force. */
class WholeGamesTest {
  private static final int TRIALS = 24;

  @Provide
  Arbitrary<String> games() {
    return Arbitraries.randomValue(random -> RandomGame.text(random.nextLong()));
  }

  @Property(seed = "1", tries = 30)
  void eachTrialIsTheSame(@ForAll("games") String rules) {
    Statistics.collect(DeepStack.call(() -> compare(rules)));
    Statistics.coverage(
        games -> {
          games.check("stays speculative").percentage(share -> share > 40);
          games.check("falls back").count(count -> count > 0);
          games.check("has trials that fail").count(count -> count > 0);
        });
  }

  @Tag("slow")
  @Property(seed = "2", tries = 1_000)
  void eachTrialIsTheSameInManyMore(@ForAll("games") String rules) {
    eachTrialIsTheSame(rules);
  }

  /** Compares with settings folded and with settings as data, and says what kind of game it is. */
  static String compare(String rules) {
    Rulebook book = Rulebook.of(ParsedPack.ofText("game.rules", rules));
    Program program = book.program("game", Settings.NONE);
    List<Object> expected = play(Sampler.compileUnoptimised(program));
    Sampler folded = Sampler.compile(program);
    assertThat(play(folded)).isEqualTo(expected);
    SamplerTemplate template =
        book.open(program, Set.of("bonus", "rates")).flatMap(SamplerTemplate::of).orElseThrow();
    assertThat(play(template.samplerOf(program))).as("settings as data").isEqualTo(expected);
    return expected.stream().anyMatch(String.class::isInstance)
        ? "has trials that fail"
        : folded.isSpeculative() ? "stays speculative" : "falls back";
  }

  /** Each trial's figures, or its error. They are played singly, since an error ends a block. */
  private static List<Object> play(Sampler sampler) {
    Kernel kernel = sampler.newKernel(1);
    List<Object> trials = new ArrayList<>();
    for (int trial = 1; trial <= TRIALS; trial++) {
      try {
        TrialBlock block = kernel.play(trial, 1);
        Map<String, Long> figures = new TreeMap<>();
        for (int column = 0; column < block.columnCount(); column++) {
          figures.put(block.figure(column).name(), block.column(column)[0]);
        }
        figures.values().removeIf(value -> value == TrialBlock.ABSENT);
        trials.add(figures);
      } catch (TrialFailure failure) {
        trials.add(failure.diagnostics().get(0).message());
      }
    }
    return trials;
  }
}
