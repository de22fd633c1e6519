package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.contest.Contest;
import oddsmith.experiments.contest.Contests;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.model.Finding;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.views.ContestText;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.SelectionText;

/** The answer of a sweep, or of a run that is split into groups: how far its main figure moves. */
final class SweepAnswer {
  private static final int MOST_NAMED = 2;

  private SweepAnswer() {}

  static Answer of(Sweep sweep, Focus focus) {
    List<Run> runs = sweep.runs();
    if (runs.size() == 1) {
      return RunAnswer.of(runs.get(0), focus);
    }
    List<Contest> contests = Contests.of(sweep).all();

    Answer figures =
        contests.size() == 1
            ? of(contests.get(0))
            : across(
                Swings.of(sweep), "case", new Shortlist(runs.get(0), focus, false), metric -> true);
    List<String> sentences =
        new ArrayList<>(List.of(SelectionText.condition(runs.get(0).answers().asked())));
    sentences.addAll(figures.sentences());
    sentences.add(checks(new ExpectationMatrix(focus.checks(), runs)));
    return new Answer(sentences, figures.picture());
  }

  static Answer ofGroups(Shortlist shortlist) {
    Figure by = shortlist.run().answers().groups().get(0).by();
    return across(
        Swings.ofGroups(shortlist.run()),
        "group",
        shortlist,
        metric -> metric.asked() != null || !metric.figure().equals(by));
  }

  private static Answer of(Contest contest) {
    List<Sketch.Row> rows =
        contest.standings().stream()
            .map(one -> new Sketch.Row(one.value().label(), one.score()))
            .toList();
    return new Answer(
        List.of(new ContestText(contest).headline()),
        Sketch.of("Score against the others", rows, Guides.NONE));
  }

  private static Answer across(
      Swings swings, String noun, Shortlist shortlist, Predicate<Metric> telling) {
    Function<Topic, List<Swings.Swing>> swingsOf =
        topic -> swings.of(run -> topic.metrics(run).stream().filter(telling).toList());
    List<Topic> topics = shortlist.lead(one -> !swingsOf.apply(one).isEmpty());
    if (topics.isEmpty()) {
      return new Answer(List.of("No " + noun + " has a figure to set against the others"), null);
    }
    List<Swings.Swing> all = topics.stream().flatMap(one -> swingsOf.apply(one).stream()).toList();
    List<Swings.Swing> sure = swings.sure(all);
    String across = "Across " + Spelling.counted(swings.cases(), noun) + ", ";
    if (!sure.isEmpty()) {
      return new Answer(List.of(across + moves(sure.get(0))), picture(sure.get(0)));
    }
    boolean exact = all.stream().allMatch(one -> one.ends().isExact());
    String subject = all.size() == 1 ? Topic.inProse(all.get(0).metric()) : topics.get(0).inProse();
    String which =
        all.size() == 1
            ? " (" + all.get(0).ends().bare() + ")"
            : " for any " + Topic.nouns(topics, "or");
    double apart = swings.mostApart(all);
    Unit unit = all.get(0).metric().unit() == Unit.CHANCE ? Unit.POINTS : Unit.AMOUNT;
    String limit =
        apart < (unit == Unit.POINTS ? 1 : Double.POSITIVE_INFINITY)
            ? "; a gap of more than " + Numbers.margin(apart, unit) + " is ruled out"
            : "";
    String still =
        across
            + (exact
                ? subject + " doesn't move" + which
                : "these trials can't tell whether " + subject + " moves" + which + limit);
    Optional<Swings.Swing> other =
        swings.sure(swings.of(run -> Metric.allOf(run).stream().filter(telling).toList())).stream()
            .findFirst();
    return new Answer(
        List.of(still, other.map(one -> "But " + moves(one)).orElse("")),
        picture(other.orElse(all.get(0))));
  }

  private static String moves(Swings.Swing swing) {
    return Topic.inProse(swing.metric())
        + Topic.among(swing.metric())
        + " runs "
        + swing.ends().named();
  }

  private static Sketch picture(Swings.Swing swing) {
    return Sketch.of(Labels.metric(swing.metric()), swing.rows(), Guides.NONE);
  }

  private static String checks(ExpectationMatrix targets) {
    List<String> broken = new ArrayList<>();
    for (List<Judgement> row : targets.judgements()) {
      long failed = row.stream().filter(one -> one.tone() == Finding.Tone.FAIL).count();
      if (failed > 0) {
        broken.add(
            "“" + row.get(0).result().label() + "” fails in " + Spelling.counted(failed, "case"));
      }
    }
    return Labels.some(broken, MOST_NAMED);
  }
}
