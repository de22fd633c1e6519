package oddsmith.reports.answer;

import java.util.Comparator;
import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.wording.Labels;

/**
 * One thing that a reader wants to know: a measure, at each of its keys or outcomes.
 *
 * @param asked whether it was typed as a measure, and so has readings and verdicts of its own
 */
public record Topic(Measure measure, Report report, boolean asked) {
  static Topic of(Report report) {
    return new Topic(Focus.headline(report), report, false);
  }

  /** One of the pack's. The distribution of an int is told by its mean. */
  static Topic of(Measure measure, Report report) {
    boolean bare = measure.kind() == Measure.Kind.DISTRIBUTION;
    return bare ? new Topic(measure, report, false).plain() : new Topic(measure, report, false);
  }

  /** Whether it reads its figures' own means or outcomes. */
  public boolean isPlain() {
    return !asked
        && (measure.kind() == Measure.Kind.MEAN || measure.kind() == Measure.Kind.DISTRIBUTION);
  }

  /** As comparisons have it: the pack's other measures get no verdicts, but their figures do. */
  Topic plain() {
    Measure whole = Focus.headline(report);
    return asked
        ? this
        : new Topic(
            new Measure(
                whole.kind(), report.name(), measure.key(), whole.outcomes(), whole.written()),
            report,
            false);
  }

  /** Its numbers in a run, each of which has an estimate. */
  public List<Metric> metrics(Run run) {
    if (run.answers().keptNothing()) {
      return List.of();
    } else if (isPlain()) {
      return run.summaries(measure).stream()
          .filter(Summary::reached)
          .flatMap(one -> Metric.valuesOf(one).stream())
          .toList();
    }
    return run.canRead(measure) ? run.read(measure).stream().map(Metric::of).toList() : List.of();
  }

  /** How its numbers move, in the order of their keys and outcomes. */
  public List<Difference> differences(Variant variant) {
    if (asked) {
      return variant.differences(measure);
    }
    return variant.differences().stream()
        .filter(
            one ->
                one.metric().kind() != Metric.Kind.SHARE && measure.covers(one.metric().figure()))
        .sorted(
            Comparator.comparingInt((Difference one) -> one.metric().figure().key())
                .thenComparingInt(
                    one ->
                        one.metric().figure().report().type() instanceof Type.EnumType type
                            ? type.indexOf(one.metric().member())
                            : 0))
        .toList();
  }

  /** As commands take it: {@code won[*]}, {@code chance(hits >= 2)}. */
  public String typedName() {
    if (!isPlain()) {
      return measure.written();
    }
    return measure.key() == null ? report.nameOfAll() : report.name() + "[" + measure.key() + "]";
  }

  /** For the middle of a sentence: the chance of “Arrives”. */
  String inProse() {
    return lowered(Labels.quantityInProse(measure, report));
  }

  static String inProse(Metric metric) {
    return lowered(Labels.metricInProse(metric));
  }

  private static String lowered(String opening) {
    return opening.replaceFirst("^The ", "the ");
  }

  /** What tells its numbers apart: "seat", "outcome". */
  String noun() {
    if (isPlain() && report.type() instanceof Type.EnumType) {
      return "outcome";
    }
    return report.keyLabel().isEmpty() ? "key" : Labels.inSentence(report.keyLabel());
  }

  static String nouns(List<Topic> topics, String conjunction) {
    return Spelling.list(topics.stream().map(Topic::noun).distinct().toList(), conjunction);
  }

  /** To follow a claim about a number that some trials don't have; otherwise empty. */
  static String among(Metric metric) {
    return metric.figure().keyValue().isEmpty() && metric.reading().rarest().isPresent()
        ? " where it applies"
        : "";
  }
}
