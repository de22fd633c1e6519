package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.SamplerTemplate;
import oddsmith.engine.source.DiagnosticException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Turns some literals of a generated pack into params, wherever they stand: in dice, sizes, row
 * heads, conditions and bounds. Under any values, the open program must play the folded one's
 * trials.
 */
class OpenSettingsTest {
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?<![\\w\"])(?<!Line )(?:(\\d*)d(\\d)(?!\\d)|\\d{1,3}\\b|(?:true|false|red|green|blue)\\b)");
  private static final List<String> SUITS = List.of("red", "green", "blue");
  private static final int POINTS = 4;

  @Test
  void openAndFoldedPlayTheSameTrials() {
    check(0, 60);
  }

  @Tag("slow")
  @Test
  void openAndFoldedPlayTheSameTrialsOfManyMore() {
    check(1_000, 1_500);
  }

  private static void check(int firstSeed, int packs) {
    int shared = 0;
    for (int seed = firstSeed; seed < firstSeed + packs; seed++) {
      shared += new Parametrised(seed).pointsPlayedOnOneProgram();
    }
    // The test would be empty if most packs were refused, or most points didn't fit.
    assertThat(shared).isGreaterThan(packs * POINTS / 3);
  }

  private static final class Parametrised {
    private final long seed;
    private final SplittableRandom random;
    private final Map<String, String> defaults = new LinkedHashMap<>();
    private final String text;

    Parametrised(long seed) {
      this.seed = seed;
      random = new SplittableRandom(seed);
      String rules = GeneratedPack.from(seed).text().substring(Kind.DECLARATIONS.length());
      int rarity = 2 + random.nextInt(12);
      StringBuilder all = new StringBuilder(Kind.DECLARATIONS);
      all.append(
          LITERAL
              .matcher(rules)
              .replaceAll(found -> random.nextInt(rarity) == 0 ? replaced(found) : found.group()));
      defaults.forEach((name, value) -> all.append("param " + name + " = " + value + "\n"));
      text = all.toString();
    }

    private String replaced(MatchResult found) {
      if (found.group(2) == null) {
        return param(found.group());
      }
      return found.group(1).isEmpty() || random.nextBoolean()
          ? found.group(1) + "d(" + param(found.group(2)) + ")"
          : "(" + param(found.group(1)) + ")d" + found.group(2);
    }

    private String param(String value) {
      String name = "setting_" + defaults.size();
      defaults.put(name, value);
      return name;
    }

    private Settings anyPoint() {
      Settings point = Settings.NONE;
      for (Map.Entry<String, String> param : defaults.entrySet()) {
        if (random.nextInt(defaults.size()) < 2) {
          point = point.with(param.getKey(), near(param.getValue()));
        }
      }
      return point;
    }

    private String near(String value) {
      if (SUITS.contains(value)) {
        return SUITS.get(random.nextInt(SUITS.size()));
      }
      return value.matches("true|false")
          ? Boolean.toString(value.equals("false"))
          : Integer.toString(Integer.parseInt(value) + random.nextInt(-1, 3));
    }

    int pointsPlayedOnOneProgram() {
      Rulebook book;
      try {
        book = Rulebook.of(ParsedPack.ofText("generated.rules", text));
      } catch (DiagnosticException notAPlaceForAName) {
        return 0;
      }
      Optional<SamplerTemplate> template =
          book.open(book.program("trial", Settings.NONE), defaults.keySet())
              .flatMap(SamplerTemplate::of);
      int played = 0;
      for (int i = 0; i < POINTS && template.isPresent(); i++) {
        Settings point = i == 0 ? Settings.NONE : anyPoint();
        Program program;
        try {
          program = book.program("trial", point);
        } catch (DiagnosticException refused) {
          continue;
        }
        if (template.get().fits(program)) {
          Kernel kernel = template.get().samplerOf(program).newKernel(seed);
          SampledOdds open = DeepStack.call(() -> SampledOdds.play(kernel, 1));
          assertThat(kernel.hasLeftSharedCode()).as("%s%n%s", point, text).isFalse();
          SampledOdds folded = SampledOdds.of(Sampler.compileUnoptimised(program), seed, 1);
          assertThat(open.ending()).as("%s%n%s", point, text).isEqualTo(folded.ending());
          assertThat(open.trials()).as("%s%n%s", point, text).isEqualTo(folded.trials());
          played++;
        }
      }
      return played;
    }
  }
}
