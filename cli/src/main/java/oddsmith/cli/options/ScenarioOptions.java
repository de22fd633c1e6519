package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Setup;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which scenario of which pack is meant, and which of its reports. */
public final class ScenarioOptions {
  public static final String SCENARIO = "May be left out where the pack has only one.";

  @Parameters(index = "0", paramLabel = "PACK", description = PackOptions.PACK)
  String pack = "";

  @Parameters(index = "1", paramLabel = "SCENARIO", arity = "0..1", description = SCENARIO)
  @Nullable String scenario;

  @Option(
      names = "--report",
      paramLabel = "NAME",
      order = 23,
      description = "Keep only these reports, or keys of them: won,relics[1].")
  List<String> reports = new ArrayList<>();

  @Mixin PackOptions rules = new PackOptions();

  public Setup setup() {
    List<String> names = new ArrayList<>();
    reports.forEach(text -> names.addAll(Settings.splitAtCommas(text)));
    Settings settings = rules.settings();
    return rules.load(pack).setup(scenario, settings).only(names);
  }
}
