package oddsmith.reports.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Goal;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.advice.CardLine;
import oddsmith.experiments.advice.Gauge;
import oddsmith.experiments.advice.StrategyCard;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;

/** A strategy card in the pack's own words. */
public record CardText(StrategyCard card, Goal goal, boolean hasSeats) {
  /** A table for each choice, and then what the card is worth. */
  public List<Element> elements() {
    List<Element> tables = new ArrayList<>();
    card.lines()
        .forEach(
            (decision, lines) -> {
              TextTable table =
                  new TextTable()
                      .words(lines.size() > 1 ? "The first line that fits" : "When", "Choose");
              for (CardLine line : lines) {
                table.row(when(line, lines.size() > 1), move(line.move(), decision));
              }
              if (lines.isEmpty()) {
                table.row("Always", "Any: it makes no difference");
              }
              boolean ifAllowed = card.varied().contains(decision) && lines.size() > 1;
              tables.add(
                  new Element.Table(
                      name(decision, card.seat(), hasSeats),
                      ifAllowed ? "Pass over a line whose option isn't on offer." : "",
                      table,
                      false));
            });
    tables.add(new Element.Paragraph(worth()));
    return tables;
  }

  private String worth() {
    String whose =
        hasSeats
            ? card.lines().keySet().iterator().next().seatLabel(card.seat()) + "'s card"
            : "The card";
    IntervalEstimate mean = card.mean();
    if (mean == null) {
      return whose
          + " is only a rough guide: its worth can't be worked out, as when a game by it may never end.";
    }
    String result =
        (hasSeats ? (goal.isKeyed() ? "Against" : "Beside") + " best play, the " : "The ")
            + (mean.unit() == Unit.CHANCE ? "chance" : "average")
            + " of “"
            + goal.report().label()
            + "” is "
            + Numbers.value(mean);
    if (card.isBestPlay()) {
      return hasSeats
          ? result + " by " + whose + ", which is as good as best play there."
          : whose + " is as good as best play. " + result + ".";
    }
    // Rounded down, so that a card that loses something never seems to keep it all.
    double kept = Math.floor(card.kept().orElseThrow() * 1000) / 1000;
    return "%s %s. %s by the card, %s by best play and %s at random."
        .formatted(
            whose,
            kept > 0
                ? "keeps "
                    + Numbers.plain(kept, Unit.CHANCE)
                    + " of what best play gains on choosing at random"
                : "does no better than choosing at random",
            result,
            Numbers.value(card.best()),
            Numbers.value(card.random()));
  }

  static String name(Decision decision, int seat, boolean hasSeats) {
    return (hasSeats ? decision.seatLabel(seat) + ": " : "") + decision.label();
  }

  /** Where a line applies. One with no bounds may come after others. */
  public static String when(CardLine line, boolean afterOthers) {
    if (line.bounds().isEmpty()) {
      return afterOthers ? "Otherwise" : "Always";
    }
    Map<Gauge, List<CardLine.Bound>> byGauge =
        line.bounds().stream()
            .collect(
                Collectors.groupingBy(
                    CardLine.Bound::gauge, LinkedHashMap::new, Collectors.toList()));
    return byGauge.entrySet().stream()
        .map(entry -> test(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining(" and "));
  }

  private static String test(Gauge gauge, List<CardLine.Bound> bounds) {
    OptionalLong low =
        bounds.stream().filter(CardLine.Bound::atLeast).mapToLong(CardLine.Bound::limit).max();
    OptionalLong high =
        bounds.stream().filter(one -> !one.atLeast()).mapToLong(CardLine.Bound::limit).min();
    String name = words(gauge.fact());
    Datum member = gauge.member();
    if (member != null) {
      boolean is = low.orElse(0) > 0;
      if (!is && high.orElse(1) > 0) {
        return name + " is anything";
      }
      if (!is && member.type() instanceof Type.EnumType pair && pair.members().size() == 2) {
        return name + " is " + new Datum(pair, 1 - member.scalar()).label();
      }
      return member.type().equals(Type.BOOL)
          ? name + (is ? " is yes" : " is no")
          : name + (is ? " is " : " isn't ") + member.label();
    }
    if (gauge.sign() < 0 && high.orElse(low.orElse(0)) < 0) {
      List<CardLine.Bound> turned =
          bounds.stream()
              .map(one -> new CardLine.Bound(gauge, !one.atLeast(), -one.limit()))
              .toList();
      return test(
          new Gauge(/* fact= */ gauge.other(), -1, /* other= */ gauge.fact(), null), turned);
    }
    if (gauge.sign() < 0 && low.isEmpty() != high.isEmpty()) {
      long limit = low.orElse(high.orElse(0));
      if (limit == 0 || (limit == 1 && high.isEmpty())) {
        String than = low.isEmpty() ? "no more than" : limit == 0 ? "at least" : "more than";
        return name + " is " + than + " " + words(gauge.other());
      }
    }
    String sum =
        gauge.sign() == 0 ? name : name + (gauge.sign() > 0 ? " + " : " − ") + words(gauge.other());
    if (low.isEmpty() || high.isEmpty()) {
      return sum
          + " is "
          + (low.isEmpty() ? high.orElseThrow() + " or less" : low.orElseThrow() + " or more");
    }
    return sum + " is " + low.orElseThrow() + (low.equals(high) ? "" : " to " + high.orElseThrow());
  }

  static String words(String fact) {
    return fact.replace('_', ' ');
  }

  public static String move(CardLine.Move move, Decision decision) {
    if (move.value() != null) {
      return move.value().label();
    } else if (decision.optionType().equals(Type.INT)) {
      return move.last() ? "The highest" : "The lowest";
    }
    return move.last() ? "The last on offer" : "The first on offer";
  }
}
