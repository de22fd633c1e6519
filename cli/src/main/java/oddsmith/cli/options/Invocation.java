package oddsmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import oddsmith.experiments.game.ShellWords;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The command line that is being run, for a report to quote. */
@Command
public final class Invocation {
  /** These say where and how results are given, and change none of them. */
  private static final Set<String> IDLE =
      Set.of(ReportOption.NAME, "--threads", "--format", "--seed");

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /** The line that makes the same report again, wherever this one was written. */
  public String again(long seed) {
    CommandLine parser = Objects.requireNonNull(command).commandLine();
    List<String> words = new ArrayList<>(List.of(parser.getCommandName().split(" ")));
    parser
        .getParseResult()
        .matchedPositionalsSet()
        .forEach(place -> words.addAll(place.originalStringValues()));
    for (OptionSpec option : parser.getParseResult().matchedOptionsSet()) {
      String name = option.longestName();
      if (option.arity().max() == 0) {
        words.addAll(Boolean.TRUE.equals(option.getValue()) ? List.of(name) : List.of());
      } else if (!IDLE.contains(name)) {
        option.originalStringValues().forEach(value -> words.addAll(List.of(name, value)));
      }
    }
    words.addAll(List.of("--seed", Long.toString(seed), ReportOption.NAME, "out"));
    return ShellWords.join(words);
  }
}
