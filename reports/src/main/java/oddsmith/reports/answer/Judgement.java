package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one {@code expect}, in words.
 *
 * @param evidence a chart of what it measures, if the document has one
 */
public record Judgement(
    Expectation expectation, CheckResult result, Run run, @Nullable Exhibit evidence) {
  private static final int MOST_NAMED = 6;
  private static final int FEW = 3;
  private static final double NEAR = 0.1;
  private static final double PINNED = 1e-9;

  public static Judgement of(Expectation expectation, Run run, double miss) {
    return new Judgement(
        expectation, new ExpectationCheck(expectation, miss).judge(run), run, null);
  }

  public static String tally(List<Judgement> all) {
    return tally(all, "");
  }

  /** With words to follow "balance checks", which say which of them these are. */
  static String tally(List<Judgement> all, String which) {
    if (all.isEmpty()) {
      return "No balance check covers these figures, so none of them is judged. An “expect” in the pack sets one.";
    }
    long failed = having(all, Verdict.FAIL).size();
    long undecided = having(all, Verdict.UNDECIDED).size();
    long passed = all.size() - failed - undecided;
    if (all.size() == 1) {
      return "The one balance check"
          + which
          + " "
          + (failed > 0 ? "fails." : undecided > 0 ? "is undecided." : "passes.");
    }
    List<String> parts = new ArrayList<>();
    if (failed > 0) {
      parts.add(failed + (failed == 1 ? " fails" : " fail"));
    }
    if (undecided > 0) {
      parts.add(undecided + (undecided == 1 ? " is undecided" : " are undecided"));
    }
    if (passed > 0) {
      parts.add(passed + (passed == 1 ? " passes" : " pass"));
    }
    return passed == all.size()
        ? (passed == 2 ? "Both" : "All " + passed) + " balance checks" + which + " pass."
        : "Of " + all.size() + " balance checks" + which + ", " + Spelling.list(parts, "and") + ".";
  }

  private static List<Judgement> having(List<Judgement> all, Verdict verdict) {
    return all.stream().filter(one -> one.result.verdict() == verdict).toList();
  }

  /** A finding for each check that doesn't pass, or only just does. Of a few checks, all. */
  public static List<Finding> findings(List<Judgement> all) {
    List<Judgement> closest =
        all.stream()
            .filter(Judgement::isNear)
            .sorted(Comparator.comparingDouble(Judgement::room))
            .limit(FEW)
            .toList();
    return all.stream()
        .filter(
            one ->
                all.size() <= FEW || one.result.verdict() != Verdict.PASS || closest.contains(one))
        .map(Judgement::finding)
        .toList();
  }

  private boolean isNear() {
    // A figure exactly on its bound was put there on purpose, so it isn't a near miss.
    return result.verdict() == Verdict.PASS && room() < NEAR && room() > PINNED;
  }

  /** The distance to the nearer bound, relative to the span of the bounds or to a lone bound. */
  private double room() {
    Guides bounds = Guides.expecting(expectation);
    Double low = bounds.low();
    Double high = bounds.high();
    double value = result.deciding().orElseThrow().estimate().value();
    double bound = nearerBound(value);
    double lone =
        unit() == IntervalEstimate.Unit.CHANCE ? Math.min(bound, 1 - bound) : Math.abs(bound);
    double span = low != null && high != null ? high - low : lone;
    // A chance can't pass 0 or 1, and an equality has no inside.
    return span == 0 || (unit() == IntervalEstimate.Unit.CHANCE && lone == 0)
        ? Double.POSITIVE_INFINITY
        : Math.abs(value - bound) / span;
  }

  private double nearerBound(double value) {
    Guides bounds = Guides.expecting(expectation);
    return Stream.of(bounds.low(), bounds.high())
        .filter(Objects::nonNull)
        .min(Comparator.comparingDouble(bound -> Math.abs(value - bound)))
        .orElseThrow();
  }

  public static Section section(List<Judgement> all, double errorRate) {
    List<List<String>> rows =
        all.stream()
            .sorted(Comparator.comparing((Judgement one) -> one.result.verdict()).reversed())
            .map(
                one ->
                    List.of(
                        one.result.label(),
                        one.tone().label(),
                        Labels.quantity(one.expectation.measure(), one.report()) + one.conditions(),
                        one.target(),
                        one.found()))
            .toList();
    List<Element> elements = new ArrayList<>();
    elements.add(
        new Element.Table(
            "",
            TextTable.ofWords(List.of("Check", "Verdict", "Measure", "Expected", "Found"), rows),
            false));
    if (all.stream().anyMatch(one -> !one.run.isExact())) {
      elements.add(stricterTest(errorRate));
    }
    return new Section("checks", "Balance checks", elements);
  }

  public static Element stricterTest(double errorRate) {
    return new Element.Paragraph(
        "The figures have the same 95% intervals as the charts. The verdicts take a stricter test, so one can be undecided though its interval clears the bound: the chance that luck alone gives any false verdict is at most "
            + Numbers.plain(errorRate, IntervalEstimate.Unit.CHANCE)
            + ".");
  }

  public Finding.Tone tone() {
    return switch (result.verdict()) {
      case PASS -> Finding.Tone.PASS;
      case UNDECIDED -> Finding.Tone.UNDECIDED;
      case FAIL -> Finding.Tone.FAIL;
    };
  }

  private Report report() {
    return run.reportOf(expectation.measure());
  }

  /** The settings that the expect names, to follow what it measures. */
  private String conditions() {
    Set<String> named =
        expectation.settings().changes().stream()
            .map(Settings.Change::name)
            .collect(Collectors.toSet());
    String settings =
        Labels.settingsInProse(
            run.settings().stream()
                .filter(
                    setting ->
                        named.contains(setting.name()) && setting.kind() != Setting.Kind.PLAY)
                .toList());
    String played =
        run.settings().stream()
                .noneMatch(one -> one.kind() == Setting.Kind.PLAY && named.contains(one.name()))
            ? ""
            : " (" + Labels.inSentence(run.lineup().sentence()).replaceFirst("\\.$", "") + ")";
    return (settings.isEmpty() ? "" : ", with " + settings) + played;
  }

  public String shouldBe() {
    return Labels.quantityInProse(expectation.measure(), report())
        + conditions()
        + (conditions().startsWith(",") ? "," : "")
        + " should be "
        + target();
  }

  private IntervalEstimate.Unit unit() {
    return expectation.measure().isChanceOf(report())
        ? IntervalEstimate.Unit.CHANCE
        : IntervalEstimate.Unit.AMOUNT;
  }

  public String target() {
    return Guides.expecting(expectation).target(unit());
  }

  private String key(CheckResult.Finding finding) {
    return expectation.measure().namesOneKey() ? "" : Labels.key(finding.figure());
  }

  public String found() {
    return result
        .deciding()
        .map(
            one ->
                NumberText.marked(one.estimate()) + (key(one).isEmpty() ? "" : " for " + key(one)))
        .orElse("Nothing");
  }

  public Finding finding() {
    String fate =
        switch (result.verdict()) {
          case PASS -> isNear() ? "only just holds" : "holds";
          case UNDECIDED -> "is not proven";
          case FAIL -> "doesn't hold";
        };
    String detail =
        result
            .deciding()
            .map(
                one ->
                    shouldBe()
                        + ". "
                        + (key(one).isEmpty() ? "It" : "For " + key(one) + " it")
                        + " is "
                        + NumberText.marked(one.estimate())
                        + howFar(one)
                        + others())
            .orElse(shouldBe() + ", but " + result.remark() + ".");
    return new Finding(
        isNear() ? Finding.Tone.NEAR : tone(),
        "“" + result.label() + "” " + fate,
        detail,
        evidence);
  }

  private String howFar(CheckResult.Finding finding) {
    if (finding.verdict() == Verdict.PASS) {
      return result.findings().size() > 1
          ? ", and none of the " + result.findings().size() + " is nearer a bound."
          : ".";
    }
    Guides bounds = Guides.expecting(expectation);
    if (finding.verdict() == Verdict.UNDECIDED && run.isExact()) {
      return ", but " + result.remark() + ".";
    } else if (finding.verdict() == Verdict.UNDECIDED) {
      if (Objects.equals(bounds.low(), bounds.high())) {
        return ", and sampling can never prove an equality.";
      }
      return finding.estimate().covers(nearerBound(finding.estimate().value()))
          ? ", which is too near a bound to be sure of. More trials may settle it."
          : ", but a check needs to be surer than that interval is. More trials should settle it.";
    }
    IntervalEstimate found = finding.estimate();
    double bound = nearerBound(found.value());
    boolean above = found.value() > bound;
    IntervalEstimate.Unit unit =
        unit() == IntervalEstimate.Unit.CHANCE
            ? IntervalEstimate.Unit.POINTS
            : IntervalEstimate.Unit.AMOUNT;
    double gap = Math.abs(found.value() - bound);
    IntervalEstimate miss =
        found.exact()
            ? IntervalEstimate.solved(unit, gap)
            : IntervalEstimate.sampled(unit, gap, gap - found.error(), gap + found.error());
    return ", which is "
        + (found.exact() ? "" : "about ")
        + Numbers.value(miss).replace(" pts", " points")
        + (above ? " too high." : " too low.")
        + (found.exact() ? "" : " That is more than luck can explain.");
  }

  /** The other keys that share the verdict. */
  private String others() {
    List<String> others =
        result.findings().stream()
            .skip(1)
            .filter(one -> one.verdict() == result.verdict())
            .map(one -> key(one) + " at " + NumberText.marked(one.estimate()))
            .toList();
    if (others.isEmpty() || result.verdict() == Verdict.PASS) {
      return "";
    }
    return " Also "
        + Labels.inSentence(tone().label())
        + ": "
        + Labels.some(others, MOST_NAMED)
        + ".";
  }
}
