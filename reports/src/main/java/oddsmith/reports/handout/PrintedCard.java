package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.engine.program.Goal;
import oddsmith.experiments.advice.StrategyCard;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.advice.CardText;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;

/** A strategy card for players, who have the game in front of them and not its variables. */
record PrintedCard(StrategyCard card, Goal goal, boolean hasSeats) {
  private static final Pattern UNNAMED = Pattern.compile("([^:]*: )?(\\p{Ll}\\w*) in [^?]+");

  /** The variables of one letter that a card tests. */
  static Stream<String> crypticNames(StrategyCard card) {
    return card.lines().values().stream()
        .flatMap(List::stream)
        .flatMap(line -> line.bounds().stream())
        .flatMap(bound -> Stream.of(bound.gauge().fact(), bound.gauge().other()))
        .filter(name -> name.matches("\\p{Ll}([.\\[].*)?"))
        .sorted();
  }

  List<Element> elements() {
    List<Element> elements = new ArrayList<>();
    for (Element element : new CardText(card, goal, hasSeats).elements()) {
      if (element instanceof Element.Table table) {
        List<List<String>> rows =
            table.cells().rows().stream()
                .map(row -> List.of(spoken(row.get(0)), row.get(1)))
                .toList();
        elements.add(
            new Element.Table(
                asked(table.title()),
                table.lead(),
                TextTable.ofWords(table.cells().headings(), rows),
                false));
      }
    }
    elements.add(new Element.Paragraph(worth()));
    return elements;
  }

  /** A choice with no text of its own goes by its code: {@code tile in 1..9}. */
  private static String asked(String title) {
    Matcher code = UNNAMED.matcher(title);
    return code.matches()
        ? Objects.requireNonNullElse(code.group(1), "")
            + "Which "
            + code.group(2).replace('_', ' ')
            + "?"
        : title;
  }

  /** {@code traders[2].coins} becomes "traders 2 coins". */
  private static String spoken(String test) {
    return test.replace("]", "").replaceAll("\\[|\\.(?=\\p{L})", " ");
  }

  private String worth() {
    IntervalEstimate mean = card.mean();
    if (mean == null) {
      return "This card is only a rough guide.";
    }
    return "“%s”%s%s: %s by this card, %s."
        .formatted(
            goal.report().label(),
            mean.unit() == IntervalEstimate.Unit.CHANCE ? "" : " on average",
            hasSeats ? ", if the others play their best" : "",
            TableOdds.of(mean),
            card.isBestPlay()
                ? "which is as good as best play"
                : TableOdds.of(mean).equals(TableOdds.of(card.best()))
                    ? "which is nearly as good as best play"
                    : "and " + TableOdds.of(card.best()) + " by the very best play");
  }
}
