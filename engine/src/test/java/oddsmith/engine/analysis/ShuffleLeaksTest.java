package oddsmith.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.Trials;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seat that looks ahead may not look through a shuffled list. */
class ShuffleLeaksTest {
  private static Program program(String statements) {
    return Trials.program(
        """
        record Card { rank: int, suit: int }
        record Table { cards: int[3], pot: int }
        state pile: int[up to 3] = [1, 2, 3]
        rule ask() = choose "Go on?"
        rule mix(ref cards: int[3]) { cards.shuffle() }
        rule mixed() -> int[3] { var cards = [1, 2, 3]; cards.shuffle(); return cards }
        rule first(cards: int[3]) = cards[1]
        rule top() -> int { var cards = [1, 2, 3]; cards.shuffle(); return cards[1] }
        rule deep(n: int) -> int { if n == 0 { pile.shuffle(); return 0 }; let a = deep(n - 1); ask(); return a }
        scenario s {
          var deck = [1, 2, 3]
          var n = 0
          ask()
          %s
          report n
          goal highest n
        }
        """
            .formatted(statements));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deck.shuffle(); ask(); n = deck[1]",
        "pile.shuffle(); repeat 2 { n += pile.remove_at(1); ask() }",
        "mix(deck); ask(); n = first(deck)",
        "deck = mixed(); ask(); n = deck[1]",
        "deck.shuffle(); let copy = deck; deck = [1, 2, 3]; ask(); n = copy[1]",
        "deck.shuffle(); ask(); if d2 == 1 { deck.shuffle() }; n = deck[1]",
        "deck.shuffle(); ask(); deck[1] = 0; n = deck[2]",
        "deck.shuffle(); n = choose place in 1..3; n = deck[n]",
        "var table: Table; mix(table.cards); ask(); n = table.cards[1]",
        "while true { ask(); n += deck[1]; if d2 == 1 { break }; deck.shuffle() }",
        "n = deep(d2); n = pile[1]",
        "deck.shuffle(); pile = deck; ask(); n = pile[1]",
        "pile.shuffle(); var longer: int[up to 9] = pile; ask(); n = longer[1]",
        "deck.shuffle(); for card in deck { if ask() { n += card } }"
      })
  void aListThatIsStillToBeReadIsRefused(String statements) {
    assertThatThrownBy(() -> program(statements))
        .hasMessageContaining("would see the order of")
        .hasMessageContaining(".draw()");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deck.shuffle(); n = deck[1]; ask()",
        "deck.shuffle_face_up(); ask(); n = deck[1]",
        "repeat 2 { n += pile.draw(); ask() }",
        "repeat 2 { deck.shuffle(); n += deck[1]; ask() }",
        "repeat 2 { mix(deck); n += first(deck); ask() }",
        "repeat 2 { n += top(); ask() }",
        "deck.shuffle(); ask(); deck = [3, 2, 1]; n = deck[1]",
        "pile.shuffle(); n = pile[1]; ask(); pile.clear(); pile.add(2); n += pile[1]",
        "deck.shuffle(); ask(); note \"{deck[1]}\"",
        "if d2 == 1 { deck.shuffle(); n = deck[1] } else { ask(); n = deck[1] }",
        "var cards = [Card(rank: 1), Card(rank: 2)]; cards.shuffle(); let card = cards[1]; ask(); n = card.rank"
      })
  void oneThatHidesNothingIsPlayed(String statements) {
    assertThat(program(statements).players().lookAhead()).isTrue();
  }
}
