package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import oddsmith.engine.sampler.Trace;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.game.ShellWords;
import oddsmith.reports.chronicle.Chronicle;
import oddsmith.reports.publish.ShortPaths;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Rebuilds the running command line, without absolute paths, for a page or file to quote. */
@Command
public final class ReplayLine {
  /** These say where and how results are given, and change none of them. */
  private static final Set<String> OUTPUT_ONLY =
      Set.of(
          DocumentOption.NAME,
          SaveOption.NAME,
          "--threads",
          "--spark",
          "--format",
          "--seed",
          "--profile");

  /** With the seed and the trial's number, these decide what happens in a trial. */
  private static final Set<String> AFFECTS_TRIAL =
      Set.of("--set", "--with", "--map", "--allow-read", "--force", "--expression");

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /** The command line that reproduces this report, wherever it was written. */
  public String reportCommand(long seed) {
    return command(seed) + " " + DocumentOption.NAME + " out";
  }

  /** The command line that gives the same results, and writes nothing. */
  public String command(long seed) {
    List<String> words = new ArrayList<>(List.of(parser().getCommandName().split(" ")));
    words.addAll(shortened(name -> !OUTPUT_ONLY.contains(name)));
    words.addAll(List.of("--seed", Long.toString(seed)));
    return ShellWords.join(words);
  }

  /** The command that plays one of this command's trials, with no private paths in it. */
  public String traceCommand(long seed, long trial) {
    List<String> words = new ArrayList<>(List.of("oddsmith", "trace"));
    words.addAll(shortened(AFFECTS_TRIAL::contains));
    words.addAll(List.of("--seed", Long.toString(seed), "--trial", Long.toString(trial)));
    return ShellWords.join(words);
  }

  /** The chronicle of a trial that this command played. */
  public Chronicle chronicle(Setup setup, long seed, long trial, Trace trace) {
    List<String> forced = parser().getParseResult().matchedOptionValue("--force", List.of());
    return Chronicle.of(setup, seed, trial, forced, traceCommand(seed, trial), trace);
  }

  /** One word of the line, as {@link #reportCommand} has it. */
  public String shortened(String word) {
    return paths().shorten(word);
  }

  private List<String> shortened(Predicate<String> options) {
    return arguments(options).stream().map(paths()::shorten).toList();
  }

  private ShortPaths paths() {
    return new ShortPaths(arguments(name -> !OUTPUT_ONLY.contains(name)));
  }

  /** The pack and scenario as they were typed, and then these options. */
  private List<String> arguments(Predicate<String> options) {
    CommandLine.ParseResult typed = parser().getParseResult();
    List<String> words = new ArrayList<>();
    typed.matchedPositionalsSet().forEach(place -> words.addAll(place.originalStringValues()));
    for (OptionSpec option : typed.matchedOptionsSet()) {
      String name = option.longestName();
      if (!options.test(name)) {
        continue;
      }
      if (option.arity().max() == 0) {
        words.addAll(Boolean.TRUE.equals(option.getValue()) ? List.of(name) : List.of());
      } else {
        option.originalStringValues().forEach(value -> words.addAll(List.of(name, value)));
      }
    }
    return words;
  }

  private CommandLine parser() {
    return Objects.requireNonNull(command).commandLine();
  }
}
