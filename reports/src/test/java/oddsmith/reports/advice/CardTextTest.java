package oddsmith.reports.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.advice.CardLine;
import oddsmith.experiments.advice.Gauge;
import org.junit.jupiter.api.Test;

class CardTextTest {
  private static String notTheFirstOf(String... suits) {
    Type suit =
        new Type.EnumType(
            "Suit", Stream.of(suits).map(one -> new Type.Member(one, one, "")).toList());
    CardLine.Bound bound =
        new CardLine.Bound(new Gauge("trumps", 0, "", new Datum(suit, 0)), false, 0);
    return CardText.when(new CardLine(List.of(bound), new CardLine.Move(null, true)), false);
  }

  @Test
  void whereOnlyOneMemberIsLeftItIsNamed() {
    assertThat(notTheFirstOf("Cups", "Coins")).isEqualTo("trumps is Coins");
    assertThat(notTheFirstOf("Cups", "Coins", "Wands")).isEqualTo("trumps isn't Cups");
  }
}
