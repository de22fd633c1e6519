package oddsmith.experiments.why;

import java.util.List;
import oddsmith.experiments.Games;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Margin;

/** Explains small games for the tests. */
final class Explanations {
  /** Exact, with few trials for the associations. */
  static final RunOptions SOLVED = RunOptions.automatic(2_000, 1);

  private Explanations() {}

  static Explanation of(String rules, String measure, RunOptions options) {
    return Explanation.of(Games.RUNNER, Games.setup(rules), measure, options, Margin.OF_VERDICTS);
  }

  static List<String> written(List<Turn> turns) {
    return turns.stream().map(Turn::written).toList();
  }
}
