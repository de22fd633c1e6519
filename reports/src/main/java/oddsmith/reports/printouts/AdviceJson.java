package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.CardLine;
import oddsmith.experiments.advice.ChoiceReview;
import oddsmith.experiments.advice.Gauge;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.advice.StrategyCard;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.store.Json;
import oddsmith.reports.advice.CardText;
import oddsmith.reports.printouts.JsonParts.Score;
import org.jspecify.annotations.Nullable;

/** Advice, as JSON. What only solving can show has keys that sampling never writes. */
record AdviceJson(
    JsonParts.Header header,
    String scenario,
    String method,
    @Nullable String notSolvedBecause,
    long seed,
    Map<String, Object> settings,
    Wanted goal,
    Skill skill,
    List<Choice> choices,
    List<String> notMet,
    List<Card> cards,
    @Nullable List<String> caveats) {

  record Wanted(String report, boolean highest) {}

  record Skill(String figure, List<Pairing> pairings, List<String> gaps) {}

  record Pairing(String plays, @Nullable String against, long trials, Score mean) {}

  record Choice(
      String label,
      String rule,
      Object seat,
      int positions,
      Score timesInGame,
      Score habitWrong,
      @Nullable Score habitLoss,
      Score habitEdge,
      List<Mistake> mistakes,
      @Nullable Example example,
      @Nullable Proved proved,
      @Nullable Hinted hinted) {}

  record Proved(
      List<Object> neverRight, List<Object> neverNeeded, List<Object> alwaysRight, boolean allTie)
      implements Json.Inline {}

  record Hinted(List<Object> worseWhereTried, boolean noneShownWorse) implements Json.Inline {}

  record Mistake(Line line, @Nullable Object instead, Score timesInGame, Score gain) {}

  record Example(Map<String, Object> facts, Object taken, Object better) {}

  record Line(String when, List<Bound> bounds, @Nullable Object option, @Nullable String end)
      implements Json.Inline {}

  record Bound(
      String name,
      @Nullable String plus,
      @Nullable String minus,
      @Nullable Object is,
      @Nullable Long atLeast,
      @Nullable Long atMost) {}

  record Card(
      Object seat,
      List<Part> choices,
      @Nullable Double mean,
      double best,
      double random,
      @Nullable Double kept) {}

  record Part(String label, List<Line> lines) {}

  static AdviceJson of(Advice advice) {
    SkillTable skill = advice.skill();
    Run run = skill.pairings().get(0).run();
    List<Setting> settings = new ArrayList<>(run.settings());
    settings.removeIf(one -> one.kind() == Setting.Kind.PLAY && one.type().equals(Play.TYPE));
    List<Pairing> pairings =
        skill.pairings().stream()
            .map(
                one ->
                    new Pairing(
                        one.own().written(),
                        skill.seat() == null ? null : one.others().written(),
                        one.run().trials(),
                        new Score(one.mean())))
            .toList();
    return new AdviceJson(
        new JsonParts.Header(run.pack()),
        run.scenario(),
        advice.isSolved() ? "exact" : "sampled",
        advice.sampling() == null ? null : advice.sampling().reason(),
        run.seed(),
        JsonParts.settings(settings),
        new Wanted(advice.goal().report().name(), advice.goal().highest()),
        new Skill(skill.figure().name(), pairings, skill.gaps()),
        advice.choices().stream().map(one -> choice(one, advice.isSolved())).toList(),
        advice.unmet().stream().map(Decision::label).toList(),
        advice.cards().stream().map(AdviceJson::card).toList(),
        JsonParts.unlessEmpty(advice.setup().caveats()));
  }

  private static Choice choice(ChoiceReview review, boolean solved) {
    List<Object> poor = review.neverRight().stream().map(Datum::plain).toList();
    List<Object> sure = review.alwaysRight().stream().map(Datum::plain).toList();
    List<Mistake> mistakes = new ArrayList<>();
    for (ChoiceReview.Mistake one : review.mistakes()) {
      mistakes.add(
          new Mistake(
              line(one.better(), review.decision(), false),
              one.instead() == null ? null : one.instead().plain(),
              new Score(one.timesAGame()),
              new Score(one.gain())));
    }
    return new Choice(
        review.decision().label(),
        review.decision().rule(),
        new Datum(review.decision().seatType(), review.seat()).plain(),
        review.positions(),
        new Score(review.timesAGame()),
        new Score(review.outplayed()),
        review.habitLoss() == null ? null : new Score(review.habitLoss()),
        new Score(review.habitEdge()),
        mistakes,
        review.blunder() == null ? null : example(review.blunder()),
        solved
            ? new Proved(
                poor,
                review.neverNeeded().stream().map(Datum::plain).toList(),
                sure,
                review.indifferent())
            : null,
        solved ? null : new Hinted(poor, review.indifferent()));
  }

  private static Example example(ChoiceReview.Blunder blunder) {
    Map<String, Object> facts = new LinkedHashMap<>();
    blunder.facts().forEach((name, value) -> facts.put(name, value.plain()));
    return new Example(facts, blunder.taken().plain(), blunder.better().plain());
  }

  private static Card card(StrategyCard card) {
    List<Part> parts = new ArrayList<>();
    card.lines()
        .forEach(
            (decision, lines) ->
                parts.add(
                    new Part(
                        decision.label(),
                        lines.stream()
                            .map(one -> line(one, decision, lines.size() > 1))
                            .toList())));
    return new Card(
        new Datum(card.lines().keySet().iterator().next().seatType(), card.seat()).plain(),
        parts,
        card.mean() == null ? null : card.mean().value(),
        card.best().value(),
        card.random().value(),
        card.kept().isPresent() ? card.kept().getAsDouble() : null);
  }

  private static Line line(CardLine line, Decision decision, boolean afterOthers) {
    Datum option = line.move().value();
    List<String> ends =
        decision.optionType().equals(Type.INT)
            ? List.of("lowest", "highest")
            : List.of("first", "last");
    return new Line(
        CardText.when(line, afterOthers),
        line.bounds().stream().map(AdviceJson::bound).toList(),
        option == null ? null : option.plain(),
        option == null ? ends.get(line.move().last() ? 1 : 0) : null);
  }

  private static Bound bound(CardLine.Bound bound) {
    Gauge gauge = bound.gauge();
    return new Bound(
        gauge.fact(),
        gauge.sign() > 0 ? gauge.other() : null,
        gauge.sign() < 0 ? gauge.other() : null,
        gauge.member() == null ? null : gauge.member().plain(),
        bound.atLeast() ? bound.limit() : null,
        bound.atLeast() ? null : bound.limit());
  }
}
