package oddsmith.benchmarks.plain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Four traders build their decks from a market, until one has 18 renown. */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal are how such a game is written for speed.
public final class RiverTraders extends PlainRule {
  private static final int PLAYERS = 4;
  private static final int HAND_SIZE = 4;
  private static final int GOAL = 18;
  private static final int LAST_ROUND = 25;
  private static final int STALLS = 5;
  private static final int GRAIN = 0;
  private static final int CLOTH = 1;
  private static final int SPICE = 2;
  private static final int GOODS = 3;
  private static final int[] USUAL_PRICE = {1, 2, 4};
  private static final Card[] CARDS = Card.values();

  private enum Card {
    PENNY(0, 0, 1, 0, 0, 0, GRAIN),
    FARM(8, 2, 0, 0, 0, 2, GRAIN),
    PURSE(10, 3, 2, 0, 0, 0, GRAIN),
    LOOM(10, 4, 0, 0, 0, 2, CLOTH),
    CARAVAN(8, 6, 1, 0, 0, 1, SPICE),
    BARGE(8, 4, 0, 2, 0, 0, GRAIN),
    BROKER(8, 5, 2, 1, 0, 0, GRAIN),
    CHAPEL(14, 5, 1, 0, 2, 0, GRAIN),
    MANOR(14, 8, 0, 0, 5, 0, GRAIN);

    final int copies;
    final int cost;
    final int coins;
    final int cards;
    final int renown;
    final int goods;
    final int good;

    Card(int copies, int cost, int coins, int cards, int renown, int goods, int good) {
      this.copies = copies;
      this.cost = cost;
      this.coins = coins;
      this.cards = cards;
      this.renown = renown;
      this.goods = goods;
      this.good = good;
    }
  }

  private static final class Trader {
    final List<Card> deck = new ArrayList<>();
    final List<Card> discards = new ArrayList<>();
    final int[] owned = new int[CARDS.length];
    final int[] store = new int[GOODS];
    int coins;

    void gain(Card card) {
      discards.add(card);
      owned[card.ordinal()]++;
    }

    int renown() {
      int renown = 0;
      for (Card card : CARDS) {
        renown += owned[card.ordinal()] * card.renown;
      }
      return renown;
    }
  }

  private final Trader[] traders = new Trader[PLAYERS];
  private final int[] price = new int[GOODS];
  private final List<Card> market = new ArrayList<>();
  private final List<Card> supply = new ArrayList<>();
  private final List<Card> hand = new ArrayList<>();

  public RiverTraders() {
    super(withKeyed("won", PLAYERS, "rounds", "winning_renown", "winning_deck", "spice_price"));
  }

  @Override
  public void play() {
    setUp();
    int rounds = 0;
    while (mostRenown() < GOAL && rounds < LAST_ROUND) {
      rounds++;
      riverNews();
      for (int good = 0; good < GOODS; good++) {
        if (price[good] < USUAL_PRICE[good]) {
          movePrice(good, 1);
        }
      }
      for (Trader trader : traders) {
        playAHand(trader);
        sell(trader);
        buy(trader);
      }
    }
    Trader winner = winner();
    count(0, rounds);
    count(1, winner.renown());
    count(2, winner.deck.size() + winner.discards.size());
    count(3, price[SPICE]);
    for (int seat = 0; seat < PLAYERS; seat++) {
      count(4 + seat, traders[seat] == winner);
    }
  }

  private void setUp() {
    System.arraycopy(USUAL_PRICE, 0, price, 0, GOODS);
    for (int seat = 0; seat < PLAYERS; seat++) {
      traders[seat] = new Trader();
      for (int i = 0; i < 8; i++) {
        traders[seat].gain(i < 6 ? Card.PENNY : Card.FARM);
      }
    }
    supply.clear();
    for (Card card : CARDS) {
      for (int i = 0; i < card.copies; i++) {
        supply.add(card);
      }
    }
    market.clear();
    restock();
  }

  private Trader winner() {
    Trader winner = traders[0];
    int top = -1;
    int ties = 0;
    for (Trader trader : traders) {
      int standing = 1_000 * trader.renown() + trader.coins;
      if (standing > top) {
        top = standing;
        winner = trader;
        ties = 1;
      } else if (standing == top && die(++ties) == 1) {
        winner = trader;
      }
    }
    return winner;
  }

  private void movePrice(int good, int step) {
    price[good] = Math.max(1, Math.min(7, price[good] + step));
  }

  private void riverNews() {
    switch (die(6) + die(6)) {
      case 2, 3 -> {
        for (Trader trader : traders) {
          trader.store[SPICE] = 0;
        }
      }
      case 4, 5 -> movePrice(die(GOODS) - 1, -1);
      case 9, 10 -> movePrice(die(GOODS) - 1, die(3));
      case 11, 12 -> {
        for (Trader trader : traders) {
          trader.coins++;
        }
      }
      default -> {}
    }
  }

  private int mostRenown() {
    int most = 0;
    for (Trader trader : traders) {
      most = Math.max(most, trader.renown());
    }
    return most;
  }

  private int output(int good) {
    int output = 0;
    for (Card card : CARDS) {
      if (card.good == good) {
        for (Trader trader : traders) {
          output += trader.owned[card.ordinal()] * card.goods;
        }
      }
    }
    return output;
  }

  private int worth(Trader trader, Card card, int stillToGo) {
    int income = 4 * card.coins + 5 * card.cards;
    if (card.goods > 0) {
      income += card.goods * (4 * price[card.good] - output(card.good) / 4);
    }
    return Math.floorDiv(income * stillToGo, GOAL)
        + card.renown * (4 - 3 * stillToGo / GOAL)
        - trader.owned[card.ordinal()];
  }

  private void restock() {
    while (market.size() < STALLS && !supply.isEmpty()) {
      market.add(supply.remove(die(supply.size()) - 1));
    }
  }

  private void deal(Trader trader, int cards) {
    List<Card> deck = trader.deck;
    for (int i = 0; i < cards; i++) {
      if (deck.isEmpty()) {
        deck.addAll(trader.discards);
        trader.discards.clear();
        for (int last = 1; last < deck.size(); last++) {
          Collections.swap(deck, last, die(last + 1) - 1);
        }
      }
      if (deck.isEmpty()) {
        return;
      }
      hand.add(deck.remove(deck.size() - 1));
    }
  }

  private void playAHand(Trader trader) {
    hand.clear();
    deal(trader, HAND_SIZE);
    for (int played = 0; played < hand.size(); played++) {
      Card card = hand.get(played);
      trader.coins += card.coins;
      trader.store[card.good] += card.goods;
      deal(trader, card.cards);
    }
    trader.discards.addAll(hand);
  }

  private void sell(Trader trader) {
    int sold = 0;
    int top = 0;
    int ties = 0;
    for (int good = 0; good < GOODS; good++) {
      int held = trader.store[good];
      if (held == 0 || (price[good] < USUAL_PRICE[good] && held < 4)) {
        continue;
      }
      int takings = held * price[good];
      if (takings > top) {
        top = takings;
        sold = good;
        ties = 1;
      } else if (takings == top && die(++ties) == 1) {
        sold = good;
      }
    }
    if (top > 0) {
      trader.coins += top;
      trader.store[sold] = 0;
      movePrice(sold, -1);
    }
  }

  private void buy(Trader trader) {
    int bought = 0;
    while (bought < 2) {
      Card choice = bestOffer(trader);
      if (choice == null) {
        break;
      }
      trader.coins -= choice.cost;
      market.remove(choice);
      trader.gain(choice);
      bought++;
    }
    if (bought == 0 && !market.isEmpty()) {
      supply.add(market.remove(0));
    }
    restock();
  }

  private @Nullable Card bestOffer(Trader trader) {
    int stillToGo = Math.max(0, GOAL - mostRenown());
    Card choice = null;
    int top = 0;
    int ties = 0;
    for (Card card : market) {
      if (card.cost > trader.coins) {
        continue;
      }
      int worth = worth(trader, card, stillToGo);
      if (worth > top) {
        top = worth;
        choice = card;
        ties = 1;
      } else if (choice != null && worth == top && die(++ties) == 1) {
        choice = card;
      }
    }
    return choice;
  }
}
