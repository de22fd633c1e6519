package oddsmith.cli.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.experiments.shard.Merged;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.printouts.Format;
import oddsmith.reports.printouts.RunPrintout;
import oddsmith.reports.printouts.SweepPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Joins the shards of a run or sweep.",
      "It prints just what one machine would have, and needs neither the pack nor any order."
    },
    footer = "  oddsmith merge shards/*.json --format json")
final class MergeCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "The files that --shard-out wrote.")
  List<Path> files = new ArrayList<>();

  @Mixin AllOption all = new AllOption();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    Format format = common.format();
    Merged merged = Merged.of(files);
    Sweep sweep = merged.sweep();
    terminal.print(
        sweep.axes().isEmpty()
            ? new RunPrintout(
                sweep.points().get(0).run(), merged.caveats(), merged.focus(), all.given())
            : new SweepPrintout(sweep, merged.caveats(), merged.focus(), all.given()),
        format);
    return Exit.FINE;
  }
}
