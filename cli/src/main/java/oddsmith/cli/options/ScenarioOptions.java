package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import picocli.CommandLine.Option;

/** Which scenario of which pack is meant, and which of its reports. */
public final class ScenarioOptions extends ScenarioChoice {
  @Option(
      names = "--report",
      paramLabel = "NAME",
      order = 23,
      description = "Keep only these reports, or keys of them: won,relics[1].")
  List<String> reports = new ArrayList<>();

  @Override
  public Setup setup(Function<Game, Optional<String>> usual) {
    List<String> names = new ArrayList<>();
    reports.forEach(text -> names.addAll(Settings.splitAtCommas(text)));
    return super.setup(usual).only(names);
  }
}
