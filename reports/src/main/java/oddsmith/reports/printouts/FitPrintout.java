package oddsmith.reports.printouts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Playtests.IgnoredColumn;
import oddsmith.engine.program.Playtests.SettingColumn;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.fit.Fit.Average;
import oddsmith.experiments.fit.Fit.JudgedGame;
import oddsmith.experiments.fit.Fit.Workings;
import oddsmith.experiments.fit.FittedSetting;
import oddsmith.experiments.results.Run;
import oddsmith.reports.fit.AgreementText;
import oddsmith.reports.fit.RangeText;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.wording.Labels;

/** What {@code fit} prints. */
public record FitPrintout(Fit fit, boolean all) implements Printout {
  /** With everything shown. */
  public FitPrintout(Fit fit) {
    this(fit, true);
  }

  @Override
  public Document document() {
    Run described = fit.described();
    AgreementText agreement = new AgreementText(fit);
    DocumentBuilder page = Document.titled(Labels.heading(described));
    for (FittedSetting setting : fit.fitted()) {
      page.paragraph(
          fit.gamesUsed() == 0
              ? new String[] {"No game is left to fit " + setting.name() + " to."}
              : new RangeText(setting).lines().toArray(String[]::new));
    }
    page.paragraph(agreement.verdict().toArray(String[]::new))
        .bullets("Where they differ:", agreement.misfits())
        .table(agreement.averages())
        .bullets("Games to look at again:", agreement.oddGames())
        .paragraph(agreement.noOddGame())
        .paragraph(sheet().toArray(String[]::new));
    List<String> varied =
        Stream.concat(
                fit.playtests().settings().stream().map(SettingColumn::name),
                fit.fitted().stream().map(FittedSetting::name))
            .toList();
    List<String> overlays = Attribution.overlays(fit.setup().game());
    page.paragraph(
        method(),
        overlays.isEmpty() ? "" : "With " + Spelling.list(overlays, "and") + ".",
        varied.stream().anyMatch(name -> name.matches("plays(\\[.*)?"))
            ? ""
            : Labels.played(List.of(described)),
        Labels.typedSettings(described, varied));
    return SmallPrint.end(page, described, varied, fit.setup().caveats(), all);
  }

  private List<String> sheet() {
    Playtests sheet = fit.playtests();
    List<String> settings = sheet.settings().stream().map(SettingColumn::name).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Read from %s: %s%s."
            .formatted(
                Path.of(sheet.file()).getFileName(),
                settings.isEmpty() ? "" : named("setting", settings) + ", and ",
                named("report", sheet.figures().stream().map(Figure::name).toList())));
    if (!sheet.ignored().isEmpty()) {
      List<String> headings =
          sheet.ignored().stream()
              .map(
                  one ->
                      one.heading().isEmpty()
                          ? "a column with no heading"
                          : "`" + one.heading() + "`")
              .toList();
      lines.add(
          "Ignored, as neither a setting nor a report: " + Spelling.list(headings, "and") + ".");
    }
    lines.addAll(suggestions());
    lines.addAll(sheet.notes());
    return lines;
  }

  private static String named(String kind, List<String> names) {
    return "the " + kind + (names.size() == 1 ? " " : "s ") + Spelling.list(names, "and");
  }

  /** A sentence for each ignored heading that may be a slip. */
  public List<String> suggestions() {
    List<String> lines = new ArrayList<>();
    for (IgnoredColumn column : fit.playtests().ignored()) {
      if (column.meant() != null) {
        lines.add(
            "The column `%s` is ignored: did you mean `%s`?"
                .formatted(column.heading(), column.meant()));
      }
    }
    return lines;
  }

  private String method() {
    Workings workings = fit.workings();
    String sampled =
        Spelling.counted(workings.trials(), "trial")
            + " over "
            + Spelling.counted(workings.sampledCases(), "case");
    String how =
        workings.sampledCases() == 0
            ? "Each game's chance is exact."
            : workings.sampledCases() == workings.cases()
                ? "Each game's chance is sampled: " + sampled + "."
                : "Each game's chance is exact where that was quick, and otherwise sampled: "
                    + sampled
                    + ".";
    return how
        + (fit.fitted().isEmpty() ? " The test is" : " Ranges are 95%. They and the test are")
        + " set by simulated sheets, with seed "
        + workings.seed()
        + ".";
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = new ArrayList<>();
    rows.add(List.of("finding", "subject", "result", "value", "low", "high", "method", "trials"));
    for (FittedSetting one : fit.fitted()) {
      boolean isNumber = one.isNumber();
      row(
          rows,
          "best",
          one.name(),
          one.best(),
          isNumber
              ? List.of(
                  FitJson.plain(one.best()), FitJson.plain(one.low()), FitJson.plain(one.high()))
              : List.of());
      if (!isNumber) {
        one.allowed().forEach(value -> row(rows, "allowed", one.name(), value, List.of()));
      }
      row(
          rows,
          "games to halve",
          one.name(),
          "",
          one.moreGames() == null ? List.of() : List.of(one.moreGames()));
    }
    row(rows, "agrees", "", fit.agrees(), List.of(FitJson.pValue(fit)));
    new AgreementText(fit).misfits().forEach(text -> row(rows, "misfit", "", text, List.of()));
    for (Average one : fit.averages()) {
      String subject = AgreementText.subject(one.figure(), one.member());
      row(rows, "at the table", subject, "", List.of(one.played()));
      row(rows, "model", subject, "", List.of(one.model()));
      row(rows, "could be off by", subject, "", List.of(one.detectable()));
    }
    for (JudgedGame one : fit.games()) {
      row(
          rows,
          "game",
          "row " + one.game().row(),
          FitJson.word(one.standing()),
          List.of(one.rarity()));
    }
    return PlayedColumn.added(rows, row -> fit.described().lineup());
  }

  private void row(
      List<List<Object>> rows,
      String finding,
      String subject,
      Object result,
      List<Object> numbers) {
    List<Object> row = new ArrayList<>(List.of(finding, subject, result));
    Stream.concat(numbers.stream(), Stream.generate(() -> "")).limit(3).forEach(row::add);
    row.addAll(List.of(FitJson.method(fit), fit.workings().trials()));
    rows.add(row);
  }

  @Override
  public Record json() {
    return FitJson.of(fit);
  }
}
