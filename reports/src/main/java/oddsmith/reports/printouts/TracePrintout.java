package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.runtime.TraceStep;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Intervals;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/** What {@code trace} prints. */
public record TracePrintout(Program program, long seed, long trial, Trace trace)
    implements Printout {
  private static final int DEEPEST_INDENT = 20;

  @Override
  public Document document() {
    DocumentBuilder page =
        Document.titled(program.scenario() + ": trial " + trial + ", seed " + seed);
    page.paragraph(program.lineup().sentence());
    List<String> lines = new ArrayList<>();
    for (TraceStep step : trace.steps()) {
      lines.add(
          "  ".repeat(Math.min(DEEPEST_INDENT, step.depth())) + step.rule() + ": " + words(step));
    }
    page.verbatim(lines);
    if (trace.stepsLeftOut() > 0) {
      page.paragraph("... and " + Spelling.counted(trace.stepsLeftOut(), "more step") + ".");
    }
    return page.table(reports()).build();
  }

  /** What the trial reported. */
  public TextTable reports() {
    TextTable reports = new TextTable().words("Report").figures("Value");
    trace
        .reports()
        .forEach((figure, value) -> reports.row(Labels.typedName(figure), value.label()));
    return reports;
  }

  /** What happened in one step. */
  public static String words(TraceStep step) {
    Datum datum = step.value();
    String value = datum == null ? "" : datum.label();
    return switch (step.kind()) {
      case ROLL -> {
        String dice = step.dice().stream().map(String::valueOf).collect(Collectors.joining(" "));
        String thrown = dice.isEmpty() || dice.equals(value) ? "" : " [" + dice + "]";
        yield step.text() + " rolls" + (value.isEmpty() ? "" : " " + value) + thrown;
      }
      case ROW -> "row for " + value + (step.text().isEmpty() ? "" : ": " + step.text());
      case RESULT -> "gives " + value;
      case MODIFIER -> (value.startsWith("-") ? "" : "+") + value + " " + step.text();
      case NOTE, READING -> step.text();
      case CHOSEN -> step.text();
      case OPTION -> "weighs " + step.text() + ": " + words(Objects.requireNonNull(step.worth()));
      case DRAW -> "draws " + step.text();
      case REPORT -> "reports " + step.text() + " = " + value;
    };
  }

  private static String words(OptionWorth worth) {
    return Labels.typedName(worth.goal())
        + " "
        + NumberText.compact(Intervals.of(worth))
        + (worth.isExact() ? "" : " in " + Spelling.counted(worth.rollouts(), "game"));
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows =
        Csv.headed(
            "step,kind,rule,depth,text,dice,value,file,line"
                + (weighs() ? ",worth,low,high,games" : ""));
    for (TraceStep step : trace.steps()) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  rows.size(),
                  kindOf(step),
                  step.rule(),
                  step.depth(),
                  step.text(),
                  step.dice().stream().map(String::valueOf).collect(Collectors.joining(" ")),
                  step.value() == null ? "" : step.value().plain(),
                  step.span().file().name(),
                  step.span().line()));
      if (weighs()) {
        row.addAll(
            step.worth() == null ? List.of("", "", "", "") : WorthJson.of(step.worth()).cells());
      }
      rows.add(row);
    }
    return PlayedColumn.added(rows, row -> program.lineup());
  }

  private boolean weighs() {
    return program.players().lookAhead();
  }

  private static String kindOf(TraceStep step) {
    return step.kind().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Record json() {
    Map<String, Object> reports = new LinkedHashMap<>();
    trace.reports().forEach((figure, value) -> reports.put(figure.name(), value.plain()));
    return new TraceJson(
        new Header(program.packHash()),
        program.scenario(),
        seed,
        trial,
        JsonParts.settings(program.settings()),
        trace.steps().stream().map(StepJson::new).toList(),
        trace.stepsLeftOut() > 0 ? trace.stepsLeftOut() : null,
        reports,
        trace.failure() == null ? null : trace.failure().message());
  }

  private record TraceJson(
      Header header,
      String scenario,
      long seed,
      long trial,
      Map<String, Object> settings,
      List<StepJson> steps,
      @Nullable Long stepsLeftOut,
      Map<String, Object> reports,
      @Nullable String error) {}

  /** An exact worth has no games. An interval from a single game has no ends. */
  private record WorthJson(
      String figure, double value, @Nullable Double low, @Nullable Double high, long games) {
    static WorthJson of(OptionWorth worth) {
      IntervalEstimate estimate = Intervals.of(worth);
      boolean bounded = Double.isFinite(estimate.error());
      return new WorthJson(
          worth.goal().name(),
          estimate.value(),
          bounded ? estimate.low() : null,
          bounded ? estimate.high() : null,
          worth.rollouts());
    }

    List<Object> cells() {
      return List.of(value, low == null ? "" : low, high == null ? "" : high, games);
    }
  }

  private record StepJson(
      String kind,
      String rule,
      int depth,
      String text,
      @Nullable List<Integer> dice,
      @Nullable Object value,
      @Nullable WorthJson worth,
      String file,
      int line) {
    StepJson(TraceStep step) {
      this(
          kindOf(step),
          step.rule(),
          step.depth(),
          step.text(),
          step.kind() == TraceStep.Kind.ROLL ? step.dice() : null,
          step.value() == null ? null : step.value().plain(),
          step.worth() == null ? null : WorthJson.of(step.worth()),
          step.span().file().name(),
          step.span().line());
    }
  }
}
