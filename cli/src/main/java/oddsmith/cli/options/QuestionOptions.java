package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.QueryText;
import oddsmith.experiments.game.Setup;
import picocli.CommandLine.Option;

/** What is asked of a scenario besides its figures. */
public final class QuestionOptions {
  @Option(
      names = "--measure",
      paramLabel = "M",
      order = 24,
      description =
          "Also work out this, such as \"chance(a > b)\" or \"mean(a given b >= 2) / 4.5\".")
  List<String> measures = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      order = 25,
      description = "Keep only the trials whose reports meet this.")
  List<String> conditions = new ArrayList<>();

  /** The setup, with these asked of it. */
  public Setup askedOf(Setup setup) {
    QueryText asked = setup.asked().measuring(measures);
    for (String condition : conditions) {
      asked = asked.keeping(condition);
    }
    return setup.asking(asked);
  }
}
