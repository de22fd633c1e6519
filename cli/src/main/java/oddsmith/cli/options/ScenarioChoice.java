package oddsmith.cli.options;

import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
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

  public String pack() {
    return pack;
  }

  public final Setup setup() {
    return setup(game -> Optional.empty());
  }

  /** The same, for a command that can choose the scenario itself where none is named. */
  public Setup setup(Function<Game, Optional<String>> usual) {
    Settings settings = rules.settings();
    Game game = rules.load(pack);
    return game.setup(scenario != null ? scenario : usual.apply(game).orElse(null), settings);
  }
}
