package oddsmith.cli.commands;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.Limits;
import oddsmith.engine.sheet.ChartFile;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.TextFiles;
import oddsmith.experiments.importing.ImportedChart;
import oddsmith.reports.printouts.ImportPrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "A chart from a spreadsheet or pasted text, as rules.",
      "It reads CSV, TSV, xlsx, Markdown tables and lines such as `11-12 Wizard's Tower`."
    },
    footer = {
      "  oddsmith import events.csv >> my-game/events.rules",
      "  oddsmith import charts.xlsx --sheet Events --dice d66",
      "  oddsmith import - --format json     (then paste, and press Ctrl-D)"
    })
final class ImportCommand extends Subcommand {
  private static final String PASTED = "pasted";

  @Parameters(paramLabel = "FILE", description = "The chart's file, or - for standard input.")
  String file = "";

  @Option(
      names = "--dice",
      paramLabel = "DICE",
      description = "What it is rolled on (default: worked out from its rolls).")
  @Nullable String dice;

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "Which sheet of a workbook, where several hold charts.")
  @Nullable String sheet;

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The heading or letter of the column that has the labels.")
  @Nullable String column;

  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    String name = file.equals("-") ? PASTED : file;
    ImportedChart chart =
        ImportedChart.of(ChartFile.read(bytes(), name, sheet, column), name, dice);
    chart.warnings().forEach(warning -> terminal.tell(warning.render()));
    chart.notes().forEach(note -> terminal.tell("note: " + Printable.of(note) + "\n"));
    if (!chart.assumption().isEmpty()) {
      terminal.tell("note: " + chart.assumption() + "; `--dice` names others\n");
    }
    terminal.print(new ImportPrintout(chart), common.format());
    return Exit.FINE;
  }

  private byte[] bytes() {
    try {
      return file.equals("-")
          ? TextFiles.bytes(System.in, PASTED, Limits.FILE_BYTES)
          : TextFiles.bytes(Path.of(file), file, Limits.FILE_BYTES);
    } catch (InvalidPathException e) {
      throw new BadInput("`" + file + "` can't be a file's name on this system");
    } catch (IOException e) {
      throw new BadInput("can't read the pasted text: " + e.getMessage());
    }
  }
}
