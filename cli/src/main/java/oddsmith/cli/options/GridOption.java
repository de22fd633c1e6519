package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sweep.ParameterGrid;
import picocli.CommandLine.Option;

/** The settings to vary. */
public final class GridOption {
  @Option(
      names = "--over",
      paramLabel = "NAME[=VALUES]",
      arity = "1..*",
      required = true,
      description =
          "An input, param or ruling, with all its values or with 1..9, 10..90:10 or a,b. NAME[*] is each entry of a table.")
  List<String> axes = new ArrayList<>();

  public List<String> typed() {
    return axes;
  }

  public ParameterGrid grid(Setup base) {
    return ParameterGrid.parse(base, axes);
  }
}
