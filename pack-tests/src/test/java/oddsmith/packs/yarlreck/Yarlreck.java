package oddsmith.packs.yarlreck;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.types.Datum;

/** Loads the pack, and plays it. */
final class Yarlreck {
  private static final Path ROOT = Path.of(System.getProperty("oddsmith.root"));
  private static final PackLoader LOADER = new PackLoader();
  private static final ParsedPack PACK = LOADER.load(ROOT.resolve("packs/yarlreck").toString());
  private static final Map<String, Sample> CAMPAIGNS = new HashMap<>();

  static final Rulebook BOOK = Rulebook.of(PACK);

  private Yarlreck() {}

  static List<String> variants() {
    return LOADER.variants(PACK);
  }

  static List<Setting> rulings() {
    return BOOK.outline().settings().stream()
        .filter(setting -> setting.kind() == Setting.Kind.RULING)
        .toList();
  }

  /** The setting for one reading, counting from 0 and going round. */
  static String reading(Setting setting, int place) {
    List<Datum> choices = setting.choices();
    return setting.name() + "=" + choices.get(place % choices.size()).written();
  }

  static Rulebook withVariant(String name) {
    return Rulebook.of(LOADER.overlay(PACK, name));
  }

  /** The pack under some of the overlays among the test resources. */
  static Rulebook withTests(String... names) {
    ParsedPack pack = PACK;
    for (String name : names) {
      Path file = ROOT.resolve("pack-tests/src/test/resources/yarlreck/" + name + ".rules");
      pack = LOADER.overlay(pack, file.toString());
    }
    return Rulebook.of(pack);
  }

  static Program program(Rulebook book, String scenario, String settings) {
    return book.program(scenario, settings.isEmpty() ? Settings.NONE : Settings.parse(settings));
  }

  /** The exact chance of each value of a report, over the trials that reach it. */
  static SortedMap<Integer, Double> odds(Program program, String report) {
    SortedMap<Integer, Double> odds = new TreeMap<>();
    ExactSolver.solve(program, Effort.FULL).chances().entrySet().stream()
        .filter(entry -> entry.getKey().name().equals(report))
        .findFirst()
        .orElseThrow()
        .getValue()
        .forEach((value, chance) -> odds.put(value, chance.doubleValue()));
    return odds;
  }

  /** A short run is remembered, since several tests read the same one. */
  static Sample campaigns(String settings, int trials) {
    if (trials > 5000) {
      return play(program(BOOK, "campaign", settings), trials);
    }
    return CAMPAIGNS.computeIfAbsent(
        settings + trials, unused -> play(program(BOOK, "campaign", settings), trials));
  }

  static Sample play(Program program, int trials) {
    Sampler sampler = Sampler.compile(program);
    return DeepStack.call(
        () -> {
          Kernel kernel = sampler.newKernel(1);
          Sample sample = new Sample(trials);
          for (int played = 0; played < trials; played += TrialBlock.LANES) {
            sample.add(
                played, kernel.play(played + 1, Math.min(TrialBlock.LANES, trials - played)));
          }
          return sample;
        });
  }
}
