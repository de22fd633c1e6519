package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Finding;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.tables.Bins;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;

/** The answer of one run: its main figure, and how its checks fare. */
final class RunAnswer {
  private static final int MOST_BINS = 12;
  private static final int MOST_NAMED = 2;

  private RunAnswer() {}

  static Answer of(Run run, Focus focus) {
    Answer figures = figures(run, new Shortlist(run, focus, false));
    List<String> sentences = new ArrayList<>(List.of(SelectionText.sentence(run)));
    sentences.addAll(figures.sentences());
    sentences.add(checks(run, focus));
    return new Answer(sentences, figures.picture());
  }

  private static Answer figures(Run run, Shortlist shortlist) {
    if (run.answers().keptNothing()) {
      return new Answer(List.of(), null);
    } else if (!run.answers().groups().isEmpty()) {
      return SweepAnswer.ofGroups(shortlist);
    }
    List<Topic> topics = shortlist.lead(one -> one.asked() || !one.metrics(run).isEmpty());
    if (topics.isEmpty()) {
      return new Answer(
          List.of(
              run.reports().isEmpty()
                  ? "This scenario reports nothing"
                  : "No trial reaches a report"),
          null);
    }
    Topic lead = topics.get(0);
    List<Metric> metrics = lead.metrics(run);
    if (metrics.isEmpty()) {
      String why = run.readings(lead.measure()).get(0).remark();
      return new Answer(List.of(lead.inProse() + " has no value: " + why), null);
    }
    return metrics.size() == 1 ? ofOne(metrics.get(0), run) : ofFamilies(topics, shortlist);
  }

  private static Answer ofOne(Metric metric, Run run) {
    IntervalEstimate value = metric.estimate().orElseThrow();
    String sentence = Topic.inProse(metric) + Topic.among(metric) + " is " + NumberText.told(value);
    // A typed measure is read off a figure of its own making, which is drawn only if no report is.
    Summary figure =
        run.summary(metric.figure().name())
            .filter(one -> !metric.measure().isCompound())
            .orElse(metric.summary());
    if (metric.reading().isArithmetic() || metric.measure().kind() == Measure.Kind.SHARE) {
      return new Answer(List.of(sentence), null);
    }
    int low = (int) figure.percentile(5).value();
    int high = (int) figure.percentile(95).value();
    if (metric.asked() == null && figure.isInt() && figure.size() > 1) {
      IntervalEstimate within = figure.chance(one -> low <= one && one <= high);
      String range = low == high ? "exactly " + low : "from " + low + " to " + high;
      sentence +=
          within.value() < 1
              ? ", and the chance that it is " + range + " is " + NumberText.told(within)
              : (within.exact() ? ", and it is always " : ", and it was always ") + range;
    }
    return new Answer(List.of(sentence), outcomes(figure));
  }

  private static Sketch outcomes(Summary figure) {
    List<Sketch.Row> rows = new ArrayList<>();
    if (figure.isInt()) {
      Bins bins = new Bins(List.of(figure), MOST_BINS);
      bins.factor("")
          .labels()
          .forEach(label -> rows.add(new Sketch.Row(label, bins.chance(figure, rows.size()))));
    } else {
      figure
          .distribution()
          .forEach(one -> rows.add(new Sketch.Row(one.value().label(), one.chance())));
    }
    String key = figure.figure().keyInWords();
    return Sketch.of(
        Formulas.inWords(figure.figure().report().label())
            + (key.isEmpty() ? "" : ", " + key)
            + ": the chance of each result",
        rows,
        Guides.NONE);
  }

  private static Answer ofFamilies(List<Topic> topics, Shortlist shortlist) {
    Run run = shortlist.run();
    Topic lead = topics.get(0);
    List<Sketch.Row> rows = Sketch.Row.of(lead.metrics(run));
    Guides guides =
        shortlist.isRace(lead)
            ? Guides.NONE.withLevel(
                FairShare.of(run, lead.report().name()).orElseThrow(), "Fair share")
            : Guides.NONE;
    Sketch picture =
        Sketch.of(
            Labels.subject(lead.measure(), lead.report()) + ", by " + lead.noun(), rows, guides);
    int figures = topics.stream().mapToInt(one -> one.metrics(run).size()).sum();
    if (lead.isPlain() && lead.report().keyType() == null) {
      Sketch.Row top = Extremes.of(rows).high();
      if (rows.stream()
          .allMatch(one -> one.equals(top) || new Extremes(one, top).differ(figures))) {
        String subject = "“" + lead.report().label() + "”" + Topic.among(lead.metrics(run).get(0));
        return new Answer(
            List.of(
                subject + " is most often " + top.label() + ", at " + NumberText.told(top.value())),
            picture);
      }
    }
    List<String> clauses = topics.stream().map(one -> clause(one, run, figures)).toList();
    return new Answer(List.of(lead.inProse() + " " + String.join(", and ", clauses)), picture);
  }

  private static String clause(Topic topic, Run run, int figures) {
    Extremes ends = Extremes.of(Sketch.Row.of(topic.metrics(run)));
    if (ends.differ(figures)) {
      return "runs " + ends.named();
    }
    return ends.isExact()
        ? "is " + NumberText.told(ends.low().value()) + " for every " + topic.noun()
        : "shows no sure gap by " + topic.noun() + " (" + ends.bare() + ")";
  }

  private static String checks(Run run, Focus focus) {
    List<Judgement> all =
        new ExpectationMatrix(focus.checks(), List.of(run))
            .judgements().stream().map(row -> row.get(0)).toList();
    if (all.isEmpty()) {
      return "";
    }
    List<String> failed =
        all.stream()
            .filter(one -> one.tone() == Finding.Tone.FAIL)
            .map(one -> "“" + one.result().label() + "”")
            .toList();
    String tally = Judgement.tally(all, focus.otherChecks() > 0 ? " judged here" : "");
    return failed.isEmpty()
        ? tally
        : tally.replaceFirst("\\.$", "")
            + ": "
            + Labels.some(failed, MOST_NAMED)
            + (failed.size() == 1 ? " doesn't hold" : " don't hold");
  }
}
