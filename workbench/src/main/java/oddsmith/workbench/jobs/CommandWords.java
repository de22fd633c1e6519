package oddsmith.workbench.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.ShellWords;
import oddsmith.reports.publish.ShortPaths;
import org.jspecify.annotations.Nullable;

/** The command line that does what a tool did. Its words start with the pack. */
public record CommandWords(String name, List<String> words) {
  /** With no scenario, it is for the whole pack. */
  public static CommandWords of(
      String name, Game game, @Nullable String scenario, Settings settings) {
    List<String> words = new ArrayList<>(game.arguments(scenario));
    settings.changes().forEach(change -> words.addAll(List.of("--set", change.toString())));
    return new CommandWords(name, words);
  }

  public CommandWords and(String... more) {
    return new CommandWords(name, Stream.concat(words.stream(), Stream.of(more)).toList());
  }

  /** With the seed, and the trials unless they are zero. */
  public CommandWords sampled(long trials, long seed) {
    return (trials == 0 ? this : and("--trials", Long.toString(trials)))
        .and("--seed", Long.toString(seed));
  }

  /** To type in the folder where the workbench was started. */
  public String typed() {
    return joined(words.stream());
  }

  /** For a file that others will read, so with no private paths. */
  public String shared() {
    return joined(words.stream().map(new ShortPaths(words)::shorten));
  }

  /** The same, as a report quotes it. */
  public String ofReport() {
    return and("--out", "out").shared();
  }

  private String joined(Stream<String> rest) {
    return ShellWords.join(Stream.concat(Stream.of("oddsmith", name), rest).toList());
  }
}
