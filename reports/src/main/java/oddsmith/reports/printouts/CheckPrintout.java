package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.printouts.JsonParts.Interval;
import oddsmith.reports.render.text.Csv;
import org.jspecify.annotations.Nullable;

/** What {@code check} prints. */
public record CheckPrintout(String name, Check check, List<String> caveats) implements Printout {

  @Override
  public Document document() {
    DocumentBuilder page = Document.titled(name + ": " + summary());
    TextTable table =
        new TextTable().words("Verdict", "Check", "Wanted", "Found").figures("Trials");
    List<String> remarks = new ArrayList<>();
    int steady = 0;
    for (CheckResult result : check.results()) {
      if (result.expectation() == null && result.verdict() == Verdict.PASS) {
        steady++;
        continue;
      }
      String verdict = result.verdict().written();
      table.row(
          result.verdict() == Verdict.PASS ? verdict : verdict.toUpperCase(Locale.ROOT),
          result.label(),
          result.test(),
          found(result),
          result.trials() > 0
              ? Spelling.number(result.trials())
              : result.findings().isEmpty() ? "" : "exact");
      if (!result.findings().isEmpty() && !remark(result).isEmpty()) {
        remarks.add(result.label() + ": " + remark(result));
      }
    }
    boolean sampled = check.results().stream().anyMatch(result -> result.trials() > 0);
    boolean drifted =
        check.results().stream()
            .anyMatch(r -> r.expectation() == null && r.verdict() == Verdict.FAIL);
    return page.table(table)
        .bullets("Notes:", remarks)
        .bullets("How the seats played:", played())
        .paragraph(
            check.results().isEmpty()
                ? "The pack has no `expect`, so there is nothing to check."
                : "",
            steady == 0
                ? ""
                : "Within their tolerance of the baseline: "
                    + Spelling.counted(steady, "figure")
                    + ".",
            check.unguarded().isEmpty()
                ? ""
                : "Not guarded, since too few of the baseline's trials reached them: "
                    + Spelling.list(check.unguarded(), "and")
                    + ". Only how often each is reached was checked.",
            drifted
                ? "If the drift is meant, record the baseline again with `oddsmith baseline`."
                : "",
            sampled
                ? "Each ± or bracketed range is a 95% interval. Verdicts take a stricter test: the chance of any false one is at most "
                    + Numbers.plain(check.errorRate(), Unit.CHANCE)
                    + "."
                : "")
        .bullets("Caveats:", caveats)
        .build();
  }

  /** Each lineup, after the checks that it played. The baseline's go by their scenario. */
  private List<String> played() {
    Map<String, Set<String>> checks = new LinkedHashMap<>();
    for (CheckResult result : check.results()) {
      if (!result.lineup().isEmpty()) {
        checks
            .computeIfAbsent(result.lineup().sentence(), unused -> new LinkedHashSet<>())
            .add(
                result.expectation() == null
                    ? "the baseline of " + result.scenario()
                    : "“" + result.label() + "”");
      }
    }
    return checks.entrySet().stream()
        .map(one -> "In " + Spelling.list(one.getValue(), "and") + ": " + one.getKey())
        .toList();
  }

  private String summary() {
    StringJoiner counts = new StringJoiner(", ").setEmptyValue("no checks");
    for (Verdict verdict : List.of(Verdict.FAIL, Verdict.UNDECIDED, Verdict.PASS)) {
      if (check.count(verdict) > 0) {
        String word = verdict == Verdict.UNDECIDED ? "undecided" : verdict.written() + "ed";
        counts.add(check.count(verdict) + " " + word);
      }
    }
    return counts.toString();
  }

  /** Why a check didn't pass, in a line for a test runner to show. */
  public static String complaint(CheckResult result) {
    String remark = result.findings().isEmpty() ? "" : remark(result);
    return (result.verdict() == Verdict.FAIL ? "" : "undecided: ")
        + ("wanted " + result.test() + ", found " + found(result))
        + (remark.isEmpty() ? "" : "; " + remark)
        + (result.lineup().isEmpty() ? "" : "; with " + result.lineup().written());
  }

  static String found(CheckResult result) {
    if (result.findings().isEmpty()) {
      return result.remark();
    }
    Finding finding = result.findings().get(0);
    return Numbers.withInterval(finding.estimate())
        + (coversKeys(result) ? " for " + key(result, finding) : "");
  }

  private static String key(CheckResult result, Finding finding) {
    Datum key = finding.figure().keyValue().orElseThrow();
    return key.type().equals(Type.INT) ? figureName(result, finding) : key.label();
  }

  private static String figureName(CheckResult result, Finding finding) {
    Expectation expectation = result.expectation();
    return expectation != null && expectation.measure().isCompound()
        ? expectation.measure().nameAt(finding.figure())
        : finding.figure().name();
  }

  private static boolean coversKeys(CheckResult result) {
    Expectation expectation = result.expectation();
    return expectation != null
        && !expectation.measure().namesOneKey()
        && result.deciding().flatMap(finding -> finding.figure().keyValue()).isPresent();
  }

  /** Why it is undecided, and which other keys share the verdict. */
  static String remark(CheckResult result) {
    List<String> others =
        result.findings().stream()
            .skip(1)
            .filter(one -> one.verdict() == result.verdict() && one.verdict() != Verdict.PASS)
            .map(one -> key(result, one) + " " + Numbers.withInterval(one.estimate()))
            .toList();
    String also = others.isEmpty() ? "" : "likewise " + Spelling.list(others, "and");
    return result.remark() + (also.isEmpty() || result.remark().isEmpty() ? "" : "; ") + also;
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows =
        Csv.headed("label,verdict,value,low,high,trials,scenario,figure,test,remark");
    for (CheckResult result : check.results()) {
      ResultJson one = ResultJson.of(result);
      rows.add(
          List.of(
              one.label,
              one.verdict,
              one.value,
              one.bounds.low(),
              one.bounds.high(),
              one.trials,
              one.scenario,
              Objects.toString(one.figure, ""),
              one.test,
              result.remark()));
    }
    return PlayedColumn.added(rows, row -> check.results().get(row).lineup());
  }

  @Override
  public Record json() {
    return new CheckJson(
        new Header(check.pack()),
        check.verdict().written(),
        check.errorRate(),
        check.results().stream().map(ResultJson::of).toList(),
        check.unguarded(),
        JsonParts.unlessEmpty(caveats));
  }

  private record CheckJson(
      Header header,
      String verdict,
      double errorRate,
      List<ResultJson> checks,
      List<String> unguarded,
      @Nullable List<String> caveats) {}

  private record KeyJson(String verdict, double value, Interval bounds) {}

  private record ResultJson(
      String label,
      String verdict,
      double value,
      Interval bounds,
      long trials,
      String scenario,
      @Nullable String figure,
      String test,
      @Nullable String remark,
      @Nullable String played,
      @Nullable Map<String, KeyJson> keys) {
    static ResultJson of(CheckResult result) {
      Map<String, KeyJson> keys = new LinkedHashMap<>();
      for (Finding one : result.findings()) {
        keys.put(
            figureName(result, one),
            new KeyJson(one.verdict().written(), one.bounds().value(), new Interval(one.bounds())));
      }
      IntervalEstimate none = IntervalEstimate.solved(Unit.AMOUNT, Double.NaN);
      IntervalEstimate found = result.deciding().map(Finding::bounds).orElse(none);
      return new ResultJson(
          result.label(),
          result.verdict().written(),
          found.value(),
          new Interval(found),
          result.trials(),
          result.scenario(),
          result.deciding().map(one -> figureName(result, one)).orElse(null),
          result.test(),
          result.remark().isEmpty() ? null : result.remark(),
          result.lineup().isEmpty() ? null : result.lineup().written(),
          coversKeys(result) ? keys : null);
    }
  }
}
