package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Something that gives a value, as written. */
public sealed interface Expression {
  Span span();

  /** A whole number. */
  record Literal(int value, Span span) implements Expression {}

  /** A decimal or a percentage, which only a measure can have. */
  record Decimal(BigFraction value, Span span) implements Expression {}

  /** {@code true} or {@code false}. */
  record BoolLiteral(boolean value, Span span) implements Expression {}

  /** Text in quotes, which only a library can be given. */
  record Text(String text, Span span) implements Expression {}

  /** A bare name. */
  record Identifier(String text, Span span) implements Expression {}

  /** {@code -x}. */
  record Negate(Expression operand, Span span) implements Expression {}

  /** {@code not x}. */
  record Not(Expression operand, Span span) implements Expression {}

  /** Arithmetic, a comparison, {@code and}, {@code or}, {@code in} or a measure's {@code given}. */
  record Infix(String operator, Expression left, Expression right, Span span)
      implements Expression {
    /** Whether it is a comparison or an {@code in}. */
    public boolean isTest() {
      return List.of("==", "!=", "<", "<=", ">", ">=", "in").contains(operator);
    }
  }

  /** {@code 2..5}. */
  record RangeLiteral(Expression low, Expression high, Span span) implements Expression {}

  /** {@code (a, b)}. */
  record Tuple(List<Expression> items, Span span) implements Expression {}

  /** {@code [a, b]}. */
  record ArrayLiteral(List<Expression> items, Span span) implements Expression {}

  /** {@code [24 of land, 36 of spell, joker]}. */
  record Deck(List<Copies> cards, Span span) implements Expression {}

  /** One part of a deck; with no count, a single item. */
  record Copies(@Nullable Expression count, Expression item) {}

  /**
   * An array or a deck that is read from a spreadsheet.
   *
   * @param cards the type after {@code of}, for a deck that has room for just its own cards
   * @param rows null until the file has been read
   */
  record FromSheet(
      SheetSource source, @Nullable TypeName cards, @Nullable SheetRows rows, Span span)
      implements Expression {}

  /** One row of a table that is read from a spreadsheet. */
  record SheetRow(SheetSource source, SheetRows rows, int index, Span span) implements Expression {}

  /** {@code owner.name}. */
  record Dot(Expression owner, Name name, Span span) implements Expression {}

  /** {@code owner[index]}. */
  record Index(Expression owner, Expression index, Span span) implements Expression {}

  /** The {@code *} in {@code won[*]}. */
  record EveryKey(Span span) implements Expression {}

  /** {@code callee(arguments)}. */
  record Call(Expression callee, List<Argument> arguments, Span span) implements Expression {}

  /** An argument, perhaps given by name. */
  record Argument(@Nullable Name name, Expression value) {}

  /** {@code if}, whose {@code else if} is an {@code otherwise} that holds another. */
  record If(
      Expression condition, StatementBlock then, @Nullable StatementBlock otherwise, Span span)
      implements Expression {}

  /** {@code match subject { rows }}. */
  record Match(Expression subject, List<Row> rows, Span span) implements Expression {}

  /**
   * A dice term.
   *
   * @param sides for a numbered die, the one expression for their number; else the listed faces
   */
  record Dice(Expression count, Die die, List<Expression> sides, List<Suffix> suffixes, Span span)
      implements Expression {}

  /** {@code pool(d8, 2d6)kh2}: some of the dice that another expression gives. */
  record Kept(Expression dice, Suffix suffix, Span span) implements Expression {}

  /** The kinds of die. */
  enum Die {
    NUMBERED,
    D66,
    D666,
    FUDGE,
    LISTED
  }

  /**
   * A suffix of a dice term.
   *
   * @param action {@code kh}, {@code kl}, {@code dh}, {@code dl}, {@code r}, {@code !}, {@code !!}
   *     or {@code e}; the last four may end in {@code o}, for once
   * @param comparison for a reroll or an explosion, how a die is compared with the number; empty
   *     for an explosion on the top face
   */
  record Suffix(String action, String comparison, Expression number, Span span) {
    public boolean explodes() {
      return action.startsWith("!") || addsDice();
    }

    /** Whether it explodes into separate dice. */
    public boolean addsDice() {
      return action.startsWith("e");
    }

    public boolean keepsOrDrops() {
      return action.startsWith("k") || action.startsWith("d");
    }
  }

  /**
   * One of the scores after a {@code by}, each of which settles the ties of those before it.
   *
   * @param direction {@code highest} or {@code lowest}; empty if it doesn't say
   */
  record Score(String direction, Expression value) {}

  /** Scores, where there are several or one has a direction. It stands only after {@code by}. */
  record Scores(List<Score> scores, Span span) implements Expression {}

  /**
   * A question about the items of a range, enum, array or list.
   *
   * @param word {@code any}, {@code best}, {@code pick}, or the name before the bracket
   * @param value what follows {@code :}, {@code by} or {@code weighted by}
   */
  record Aggregate(
      Name word, Each each, @Nullable Expression value, @Nullable Expression otherwise, Span span)
      implements Expression {}

  /**
   * {@code choose}.
   *
   * @param careful whether it is marked as worth the thought
   * @param each the options; null for a yes-or-no decision
   * @param habit what follows {@code by}
   */
  record Choice(
      String label,
      boolean careful,
      @Nullable Each each,
      @Nullable Expression seat,
      @Nullable Expression habit,
      @Nullable Expression otherwise,
      Span span)
      implements Expression {}

  /** {@code name in source where filter}. */
  record Each(Name name, Expression source, @Nullable Expression filter) {}
}
