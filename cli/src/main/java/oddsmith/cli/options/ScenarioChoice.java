package oddsmith.cli.options;

import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Setup;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Which scenario of which pack is meant. */
public class ScenarioChoice {
  public static final String SCENARIO = "May be left out where the pack has only one.";

  @Parameters(index = "0", paramLabel = "PACK", description = PackOptions.PACK)
  String pack = "";

  @Parameters(index = "1", paramLabel = "SCENARIO", arity = "0..1", description = SCENARIO)
  @Nullable String scenario;

  @Mixin PackOptions rules = new PackOptions();

  public Setup setup() {
    Settings settings = rules.settings();
    return rules.load(pack).setup(scenario, settings);
  }
}
