package oddsmith.reports.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Play;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.CardLine;
import oddsmith.experiments.advice.ChoiceReview;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** The parts of some advice, as words and tables. */
public record AdviceText(Advice advice) {
  public static final String SKILL = "What skill is worth";
  public static final String HABIT = "Where the habit loses most";
  public static final String EMPTY_CHOICES = "Options and choices that may not be needed";
  public static final String CARD = "The strategy card";

  private static final int MOST_MISTAKES = 10;
  private static final int MOST_FACTS = 8;
  private static final int MOST_NAMED = 8;

  /** Whether the game was solved, and if not, what was done and what that can't show. */
  public String method() {
    Advice.Sampling sampling = advice.sampling();
    String positions =
        Spelling.counted(
            advice.choices().stream().mapToLong(ChoiceReview::positions).sum(), "position");
    if (sampling == null) {
      return advice.choices().isEmpty()
          ? "Solved exactly."
          : "Solved: every option was weighed in all " + positions + " that play can reach.";
    }
    return ("Sampled, since best play wasn't found: %s. Each option was played on by habit in %s,"
            + " drawn from %s.%s")
        .formatted(
            sampling.reason(),
            positions,
            Spelling.counted(sampling.games(), "game"),
            sampling.onlyCareful() ? " Only the choices marked “carefully” were weighed." : "");
  }

  /** What the skill table's figures are: "The chance of “Won” for Seat 1". */
  public String quantity() {
    Figure figure = advice.skill().figure();
    return "The "
        + (figure.report().type().equals(Type.BOOL) ? "chance" : "average")
        + " of “"
        + figure.report().label()
        + "”"
        + (advice.goal().isKeyed() ? " for " + seat(figure.key()) : "")
        + (advice.goal().highest() ? "" : ", where lower is better");
  }

  String seat(int seat) {
    Type keys = advice.goal().report().keyType();
    return Decision.seatLabel(keys == null ? Type.INT : keys, seat);
  }

  /** The ways of playing side by side, against the usual opponent. */
  public String ladder() {
    SkillTable skill = advice.skill();
    Play usual =
        skill.plays(SkillTable.Pairing::others).contains(Play.HABIT) ? Play.HABIT : Play.RANDOM;
    List<String> rungs =
        skill.pairings().stream()
            .filter(one -> skill.seat() == null || one.others() == usual)
            .map(one -> NumberText.compact(one.mean()) + " " + way(one.own()))
            .toList();
    return quantity()
        + (skill.seat() == null ? "" : ", against opponents who play " + way(usual))
        + ": "
        + Spelling.list(rungs, "and")
        + ".";
  }

  private static String way(Play play) {
    return switch (play) {
      case RANDOM -> "at random";
      case HABIT -> "by habit";
      case THINK -> "by thinking";
      case BEST -> "by best play";
    };
  }

  public TextTable skillTable() {
    SkillTable skill = advice.skill();
    Integer seat = skill.seat();
    TextTable table = new TextTable().words(seat == null ? "Play" : seat(seat) + " plays");
    if (seat == null) {
      table.figures(skill.figure().report().label(), "Trials");
      skill
          .pairings()
          .forEach(
              one ->
                  table.row(
                      one.own().written(),
                      Numbers.withInterval(one.mean()),
                      NumberText.trials(one.run())));
      return table;
    }
    List<Play> columns = skill.plays(SkillTable.Pairing::others);
    columns.forEach(others -> table.figures("Against " + others.written()));
    for (Play own : skill.plays(SkillTable.Pairing::own)) {
      List<String> row = new ArrayList<>(List.of(own.written()));
      for (Play others : columns) {
        row.add(
            skill
                .at(own, others)
                .map(one -> NumberText.compact(one.mean()))
                .orElse(NumberText.NOTHING));
      }
      table.row(row);
    }
    return table;
  }

  /** How the skill table's figures were found, and why any are missing. */
  public String skillMethod() {
    SkillTable skill = advice.skill();
    List<Run> sampled =
        skill.pairings().stream()
            .map(SkillTable.Pairing::run)
            .filter(run -> !run.isExact())
            .toList();
    List<String> sentences = new ArrayList<>();
    if (sampled.isEmpty()) {
      sentences.add("All figures are solved, not sampled.");
    } else {
      sentences.add(
          "A figure with a ± or a range is sampled, from %s with seed %s, and that is its 95%% interval.%s"
              .formatted(
                  Labels.trials(sampled),
                  sampled.get(0).seed(),
                  sampled.size() < skill.pairings().size() ? " The rest are solved." : ""));
    }
    if (skill.plays(SkillTable.Pairing::own).contains(Play.THINK)) {
      int trials = advice.setup().program().players().thinkTrials();
      sentences.add(
          "Thinking tries each option in up to " + Spelling.counted(trials, "game") + ".");
    }
    if (skill.at(Play.BEST, Play.THINK).isPresent()) {
      sentences.add("Best play plans as if a seat that thinks played best too.");
    }
    sentences.addAll(skill.gaps());
    return String.join(" ", sentences);
  }

  public List<Element> habit() {
    if (advice.choices().isEmpty()) {
      return List.of(new Element.Paragraph("No choice came up, so there is nothing to lose."));
    }
    List<Element> elements = new ArrayList<>();
    elements.add(new Element.Paragraph(habitBasis()));
    TextTable table =
        new TextTable()
            .words("Choice")
            .figures(
                "Times a game", advice.isSolved() ? "Wrong" : "Shown wrong", "Beats random by");
    if (advice.isSolved()) {
      table.figures("Loss a game");
    }
    for (ChoiceReview choice : advice.choices()) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  name(choice),
                  figure(choice.timesAGame()),
                  figure(choice.outplayed()),
                  choice.decision().hasHabit() ? figure(choice.habitEdge()) : ""));
      if (advice.isSolved()) {
        row.add(choice.habitLoss() == null ? "may never end" : figure(choice.habitLoss()));
      }
      table.row(row);
    }
    elements.add(new Element.Table("", table, false));
    List<String> mistakes = mistakes();
    if (!mistakes.isEmpty()) {
      elements.add(
          new Element.Bullets("The costliest kinds of mistake, which may overlap", mistakes));
    } else if (!advice.isSolved()) {
      elements.add(
          new Element.Paragraph(
              "The samples confirm no simple change to the habit. That doesn't show that it is right."));
    }
    List<String> blunders =
        advice.choices().stream().flatMap(one -> blunder(one).stream()).toList();
    if (!blunders.isEmpty()) {
      elements.add(
          new Element.Bullets(
              advice.isSolved() ? "The costliest positions" : "The moves that looked worst",
              blunders));
      elements.add(
          new Element.Paragraph(
              "To follow a game with the worth of each option, use trace with --set plays="
                  + (advice.isSolved() ? "best." : "think.")));
    }
    return elements;
  }

  private Optional<String> blunder(ChoiceReview choice) {
    ChoiceReview.Blunder one = choice.blunder();
    if (one == null) {
      return Optional.empty();
    }
    List<String> facts = new ArrayList<>();
    one.facts().forEach((name, value) -> facts.add(CardText.words(name) + " " + value.label()));
    return Optional.of(
        "%s The habit chooses %s, but %s does better%s."
            .formatted(
                quoted(choice),
                one.taken().label(),
                one.better().label(),
                facts.isEmpty() ? "" : ", with " + Labels.some(facts, MOST_FACTS)));
  }

  private String habitBasis() {
    String unwritten =
        advice.choices().stream().allMatch(choice -> choice.decision().hasHabit())
            ? ""
            : " Where a choice has no “by”, the habit is to choose at random.";
    if (!advice.isSolved()) {
      return "A gain is from changing one move, with the habit to follow, so gains don't add up."
          + " Small mistakes don't show. Any change that is named was confirmed on fresh samples."
          + unwritten;
    }
    return "A loss is in “"
        + advice.goal().report().label()
        + "”, beside best play"
        + (advice.hasSeats()
            ? ", when one seat follows its habit. The rest play as they would against best play."
            : ".")
        + unwritten;
  }

  /** The sentences for the costliest mistakes, first to last. */
  public List<String> mistakes() {
    List<Map.Entry<String, Double>> all = new ArrayList<>();
    for (ChoiceReview choice : advice.choices()) {
      choice.mistakes().forEach(one -> all.add(Map.entry(mistake(choice, one), one.gainInAGame())));
    }
    all.sort(Map.Entry.<String, Double>comparingByValue().reversed());
    return all.stream().limit(MOST_MISTAKES).map(Map.Entry::getKey).toList();
  }

  private String mistake(ChoiceReview choice, ChoiceReview.Mistake one) {
    CardLine line = one.better();
    String where = line.bounds().isEmpty() ? "Always" : "When " + CardText.when(line, false) + ",";
    String times = figure(one.timesAGame());
    String move = CardText.move(line.move(), choice.decision());
    String total =
        advice.isSolved()
            ? ": "
                + figure(IntervalEstimate.solved(one.gain().unit(), one.gainInAGame()))
                + " in all"
            : "";
    return "%s %s choose %s%s. That gains %s on average, %s a game%s."
        .formatted(
            quoted(choice),
            where,
            line.move().value() == null ? Labels.inSentence(move) : move,
            one.instead() == null ? "" : ", not " + one.instead().label(),
            figure(one.gain()),
            times.equals("1") ? "once" : times + " times",
            total);
  }

  /** Options that are never right and choices that are none, or what samples hint at. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    Map<Decision, List<ChoiceReview>> byDecision =
        advice.choices().stream()
            .collect(
                Collectors.groupingBy(
                    ChoiceReview::decision, LinkedHashMap::new, Collectors.toList()));
    byDecision.forEach(
        (decision, seats) -> {
          boolean alike = seats.stream().map(this::remark).distinct().count() == 1;
          for (ChoiceReview choice : alike ? seats.subList(0, 1) : seats) {
            if (!remark(choice).isEmpty()) {
              String who =
                  alike && seats.size() > 1 ? "“" + decision.label() + "”" : quoted(choice);
              remarks.add(who + " " + remark(choice));
            }
          }
        });
    for (Decision decision : advice.unmet()) {
      remarks.add(
          "“"
              + decision.label()
              + (advice.isSolved()
                  ? "” is no choice: it never comes up with more than one option."
                  : "” wasn't among the positions tried."));
    }
    return remarks;
  }

  private String remark(ChoiceReview choice) {
    String poor = some(choice.neverRight());
    boolean one = choice.neverRight().size() == 1;
    if (!advice.isSolved()) {
      if (choice.indifferent()) {
        return "may matter little, but only a large gap would have shown: no option was worse in the positions tried.";
      }
      return poor.isEmpty()
          ? ""
          : "may have %s: %s did worse wherever the options could be told apart. Samples can't rule out a use elsewhere."
              .formatted(one ? "a poor option" : "poor options", poor);
    }
    if (choice.indifferent()) {
      return "is no choice: all its options are always worth the same.";
    }
    if (!choice.alwaysRight().isEmpty()) {
      return "is no choice: nothing ever beats " + some(choice.alwaysRight()) + ".";
    }
    List<String> spare = new ArrayList<>();
    if (!poor.isEmpty()) {
      spare.add(poor + (one ? " is" : " are") + " never right where the choice matters");
    }
    if (!choice.neverNeeded().isEmpty()) {
      spare.add(some(choice.neverNeeded()) + " can at best tie with another option");
    }
    return spare.isEmpty() ? "" : "has options to spare: " + String.join(", and ", spare) + ".";
  }

  private static String some(List<Datum> options) {
    return Labels.some(options.stream().map(Datum::label).toList(), MOST_NAMED);
  }

  public Element remarkList() {
    List<String> remarks = remarks();
    if (!remarks.isEmpty()) {
      return new Element.Bullets("", remarks);
    }
    return new Element.Paragraph(
        advice.isSolved()
            ? "None: every option is right somewhere, and no choice has one answer."
            : "None stood out in the positions tried.");
  }

  public List<CardText> cards() {
    return advice.cards().stream()
        .map(card -> new CardText(card, advice.goal(), advice.hasSeats()))
        .toList();
  }

  String name(ChoiceReview choice) {
    return CardText.name(choice.decision(), choice.seat(), advice.hasSeats());
  }

  private String quoted(ChoiceReview choice) {
    return (advice.hasSeats() ? choice.decision().seatLabel(choice.seat()) + ": " : "")
        + "“"
        + choice.decision().label()
        + "”";
  }

  private static String figure(IntervalEstimate estimate) {
    if (Double.isInfinite(estimate.error())) {
      return "too few to say";
    }
    return estimate.exact() ? NumberText.brief(estimate) : Numbers.withInterval(estimate);
  }
}
