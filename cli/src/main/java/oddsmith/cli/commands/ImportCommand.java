package oddsmith.cli.commands;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.DeepStack;
import oddsmith.engine.Limits;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.TextFiles;
import oddsmith.importer.chart.ChartText;
import oddsmith.importer.chart.ImportedChart;
import oddsmith.importer.layout.ImportRequest;
import oddsmith.reports.printouts.Format;
import oddsmith.reports.printouts.ImportPrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "A chart from a spreadsheet or pasted text, as rules.",
      "It reads CSV, TSV, xlsx, Markdown, HTML, Foundry's JSON, lists, and lines such as `11-12 Wizard's Tower`."
    },
    footer = {
      "  oddsmith import events.csv --out my-game/events.rules",
      "  oddsmith import charts.xlsx --sheet Events --dice d66",
      "  oddsmith import --data my-game/units.csv --out my-game/units.rules",
      "  oddsmith import - --format json     (then paste, and press Ctrl-D)"
    })
final class ImportCommand extends Subcommand {
  private static final String PASTED = "pasted";

  @Parameters(paramLabel = "FILE", description = "The chart's file, or - for standard input.")
  String file = "";

  @Option(
      names = "--dice",
      paramLabel = "DICE",
      description = "What it is rolled on, such as 2d6 or \"d6 + bonus\" (default: worked out).")
  @Nullable String dice;

  @Option(
      names = {"--sheet", "--table"},
      paramLabel = "NAME",
      description = "Which sheet of a workbook, or the title of one table.")
  @Nullable String sheet;

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The heading or letter of the one column to read.")
  @Nullable String column;

  @Option(
      names = "--weights",
      paramLabel = "NAME",
      description = "The column that says how likely each row is, or `equal`.")
  @Nullable String weights;

  @Option(
      names = "--out",
      paramLabel = "FILE.rules",
      description = "Add the chart to the end of this file, which is made if need be.")
  @Nullable Path out;

  @Option(
      names = "--data",
      description = "The file is a list of units or cards: write the declarations that read it.")
  boolean data;

  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    if (out != null && common.format() != Format.TEXT) {
      throw new DiagnosticException(
          "`--out` writes the chart as rules, so it can't go with `--format`");
    } else if (dice != null && weights != null) {
      throw new DiagnosticException("`--weights` settles the dice, so it can't go with `--dice`");
    }
    ChartAppender rules = out == null ? null : new ChartAppender(out);
    if (data) {
      return declare(rules, terminal);
    }
    String name = file.equals("-") ? PASTED : file;
    ImportRequest request = new ImportRequest(name, sheet, column, dice, weights, false);
    byte[] bytes = bytes();
    List<ImportedChart> charts = DeepStack.call(() -> ImportedChart.read(bytes, request));
    ChartText text = DeepStack.call(() -> new ChartText(name, charts));
    for (int i = 0; i < charts.size(); i++) {
      String start = "note: " + (charts.size() > 1 ? text.names().get(i) + ": " : "");
      charts.get(i).warnings().forEach(warning -> terminal.tell(warning.render()));
      charts.get(i).notes().forEach(note -> terminal.tell(start + Printable.of(note) + "\n"));
    }
    if (rules == null) {
      terminal.print(new ImportPrintout(charts, text), common.format());
    } else {
      String what = charts.size() == 1 ? "the chart" : charts.size() + " charts";
      terminal.tell(Printable.of(inWords(rules.append(text.lines()), what)) + "\n");
    }
    return Exit.FINE;
  }

  private Exit declare(@Nullable ChartAppender rules, Terminal terminal) {
    if (file.equals("-")) {
      throw new DiagnosticException("`--data` needs a file, which the rules will go on reading");
    } else if (dice != null
        || column != null
        || weights != null
        || common.format() != Format.TEXT) {
      throw new DiagnosticException("`--data` goes only with `--sheet` and `--out`");
    }
    List<String> lines = DataImport.lines(bytes(), file, sheet, out, terminal);
    if (rules == null) {
      terminal.print(String.join("\n", lines.stream().map(Printable::of).toList()) + "\n");
    } else {
      terminal.tell(Printable.of(inWords(rules.append(lines), "the declarations")) + "\n");
    }
    return Exit.FINE;
  }

  private String inWords(ChartAppender.Appended how, String what) {
    String added = "Added " + what + " to the end of " + out;
    return switch (how) {
      case TO_A_NEW_FILE -> "Wrote " + out;
      case TO_THE_SAME_BYTES -> added;
      case AS_UTF_8 -> added + ", and saved the file as UTF-8";
    };
  }

  private byte[] bytes() {
    try {
      return file.equals("-")
          ? TextFiles.bytes(System.in, PASTED, Limits.FILE_BYTES)
          : TextFiles.bytes(Path.of(file), file, Limits.FILE_BYTES);
    } catch (InvalidPathException e) {
      throw new DiagnosticException("`" + file + "` can't be a file's name on this system");
    } catch (IOException e) {
      throw new DiagnosticException("can't read the pasted text: " + e.getMessage());
    }
  }
}
