package oddsmith.cli.options;

import java.nio.file.Path;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.shard.Shard;
import oddsmith.experiments.shard.ShardFile;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.publish.OutputKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Plays one slice of the trials into a file, for {@code merge}. */
public final class ShardOptions {
  @Option(
      names = "--shard",
      paramLabel = "I/K",
      order = 50,
      description = "Play only slice I of K of the --trials.")
  @Nullable String shard;

  @Option(
      names = "--shard-out",
      paramLabel = "FILE",
      order = 51,
      description = "Where to write that slice.")
  @Nullable Path file;

  public boolean given() {
    return shard != null || file != null;
  }

  public void play(Runner runner, ParameterGrid grid, RunOptions options, Terminal terminal) {
    if (shard == null
        || file == null
        || options.choice() != RunOptions.Choice.SAMPLED
        || options.seeksPrecision()) {
      throw new DiagnosticException(
          Diagnostic.error("a shard needs `--trials`, `--shard` and `--shard-out` together")
              .help("for example: --trials 1M --shard 1/4 --shard-out 1.json"));
    }
    if (!grid.base().asked().equals(QueryText.NONE)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "a shard holds each figure alone, so `--measure`, `--where` and `--by` can't go with `--shard`")
              .help("add a `report` of what you want to the scenario, or run without shards"));
    }
    Shard slice = Shard.parse(shard);
    OutputKind.SHARD.requireRoom(file);
    Sweep played = slice.play(runner, grid, options.trials(), options.seed());
    // Something else may have been saved there during the run.
    OutputKind.SHARD.requireRoom(file);
    ShardFile.write(file, slice, options.trials(), played, grid.base());
    terminal.tell("Wrote shard " + slice + " to " + Printable.of(file.toString()) + "\n");
  }
}
