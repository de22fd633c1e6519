package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Makes up statements. */
final class Actions {
  private final Author author;

  /** What the routine being written gives back, if anything. */
  Kind result;

  boolean mayReturn;
  boolean mayReport;
  boolean inLoop;

  /** A variable that is different each time that the present statement runs, if there is one. */
  Author.Variable key;

  /** The figures of each running total. Only a scenario has any, since it is sure to be reached. */
  final Map<String, List<String>> totals = new HashMap<>();

  boolean inScenario;

  Actions(Author author) {
    this.author = author;
  }

  /** Some statements, whose variables stay in scope. */
  Action sequence(int count, int depth) {
    List<Action> actions = new ArrayList<>();
    while (actions.size() < count) {
      Action action = any(depth);
      if (action != null) {
        actions.add(action);
      }
    }
    return Action.all(actions);
  }

  Action block(int depth) {
    return author.within(1, List.of(), () -> sequence(author.between(1, 3), depth));
  }

  private Action any(int depth) {
    return switch (author.between(0, depth > 0 ? 17 : 11)) {
      case 0, 1, 2 -> declaration();
      case 3, 4, 5, 6 -> assignment();
      case 7 -> author.repeats.listChange();
      case 8 -> call();
      case 9 -> mayReport ? report(author.oneOf(List.of(Kind.INT, Kind.BOOL, Kind.SUIT))) : null;
      case 10 -> jump();
      case 11 -> author.oneIn(3) ? remark() : inScenario && author.oneIn(2) ? total() : null;
      case 12, 13 -> branch(depth - 1);
      case 14 -> author.oneIn(2) ? match(depth - 1) : luck(depth - 1);
      default -> author.repeats.loop(depth - 1);
    };
  }

  Action declaration() {
    Kind kind = author.anyKind();
    Term value =
        kind != Kind.BAG || author.oneIn(2)
            ? null
            : author.oneIn(3) ? author.queries.all() : author.dice.pool();
    if (kind == Kind.INT && author.oneIn(2)) {
      value = author.dice.number();
    }
    return declaration(kind, value);
  }

  /** A new variable, with some value if none is given. */
  Action declaration(Kind kind, Term value) {
    boolean changeable = !author.oneIn(3);
    boolean blank = changeable && value == null && author.oneIn(6);
    Term start =
        value != null
            ? value
            : blank ? Term.atom("", play -> kind.start()) : author.terms.of(kind, 2);
    String name = author.name("v");
    author.scope.add(new Author.Variable(name, kind, changeable, false));
    boolean typed = blank || (!kind.isScalar() && kind != Kind.UNIT) || author.oneIn(5);
    return Action.simple(
        (changeable ? "var " : "let ")
            + name
            + (typed ? ": " + kind.written : "")
            + (blank ? "" : " = " + start.text()),
        play -> play.declare(name, start.value(play)));
  }

  private Action assignment() {
    Kind kind = author.anyKind();
    Places.Place target = author.places.any(kind, true);
    if (target == null) {
      return null;
    }
    Term value = author.terms.of(kind, author.between(0, 2));
    String symbol = kind == Kind.INT ? author.oneOf(List.of("", "+", "+", "-")) : "";
    return Action.simple(
        target.text() + " " + symbol + "= " + value.text(),
        play -> {
          Slot slot = target.in(play);
          Object old = slot.get();
          slot.set(
              symbol.isEmpty()
                  ? value.value(play)
                  : Term.apply(symbol, (Integer) old, value.number(play)));
        });
  }

  /** Calls a rule, or another like it, and keeps any result. */
  Action callOf(Rule rule) {
    Term call = author.invocations.giving(rule.result(), 1);
    if (call == null || rule.result() == null) {
      return call == null ? null : Action.simple(call.text(), call::value);
    }
    String name = author.name("v");
    author.scope.add(new Author.Variable(name, rule.result(), false, false));
    return Action.simple(
        "let " + name + " = " + call.text(), play -> play.declare(name, call.value(play)));
  }

  private Action call() {
    Term call = author.invocations.giving(null, 1);
    return call == null ? null : Action.simple(call.text(), call::value);
  }

  Action report(Kind kind) {
    return report(author.terms.of(kind, 1));
  }

  Action report(Term value) {
    boolean once = author.times == 1 || author.takesRisk();
    if (!once && key == null) {
      return null;
    }
    author.traits.addAll(List.of(Rule.Trait.REPORTS, Rule.Trait.INVOLVED));
    String name = author.name("r");
    if (once && !author.oneIn(5)) {
      return Action.simple(
          "report " + name + " = " + value.text(), play -> play.report(name, value.number(play)));
    }
    Kind keyKind = once ? author.oneOf(List.of(Kind.INT, Kind.SUIT)) : key.kind();
    Term chosen = once ? author.terms.of(keyKind, 0) : Places.of(key.name()).read();
    // A tail that is cut off must not hide most of the keys.
    Term index = once && keyKind == Kind.INT ? chosen.folded(-1, 2) : chosen;
    Term second = author.oneIn(3) ? author.terms.of(Kind.INT, 0).folded(-1, 1) : null;
    return Action.simple(
        "report "
            + name
            + "["
            + index.text()
            + (second == null ? "" : "][" + second.text())
            + "] = "
            + value.text(),
        play -> {
          int number = index.number(play);
          String written = keyKind == Kind.SUIT ? Kind.SUITS.get(number) : Integer.toString(number);
          String more = second == null ? "" : "][" + second.number(play);
          play.report(name + "[" + written + more + "]", value.number(play));
        });
  }

  private Action total() {
    String name = author.name("t");
    Term suit = author.terms.of(Kind.SUIT, 0);
    Term number = author.terms.of(Kind.INT, 0).folded(-1, 1);
    Term amount = author.terms.of(Kind.INT, 1);
    String symbol = author.oneOf(List.of("+", "-"));
    totals.put(
        "report " + name + "[",
        Kind.SUITS.stream()
            .flatMap(one -> Stream.of(-1, 0, 1).map(other -> name + "[" + one + "][" + other + "]"))
            .toList());
    return Action.simple(
        "report %s[%s][%s in -1..1] %s= %s"
            .formatted(name, suit.text(), number.at(Term.SUM), symbol, amount.text()),
        play -> {
          String figure =
              name + "[" + Kind.SUITS.get(suit.number(play)) + "][" + number.number(play) + "]";
          int change = amount.number(play);
          play.totals.put(figure, Term.apply(symbol, play.totals.getOrDefault(figure, 0), change));
        });
  }

  private Action jump() {
    Action jump;
    if (inLoop && !author.oneIn(4)) {
      Action.Exit exit = author.oneOf(List.of(Action.Exit.BREAK, Action.Exit.CONTINUE));
      jump = new Action(exit.name().toLowerCase(Locale.ROOT), play -> exit);
    } else if (!mayReturn) {
      return null;
    } else {
      jump =
          result == null
              ? new Action("return", play -> Action.Exit.RETURN)
              : Action.returning(author.terms.of(result, 1));
    }
    return Action.when(author.terms.of(Kind.BOOL, 1), jump);
  }

  private Action remark() {
    if (!author.risky) {
      Term shown = author.calmly(() -> author.terms.leaf(Kind.BOOL));
      return Action.simple("note \"it is {" + shown.text() + "}\"", play -> {});
    }
    Term condition = author.terms.of(Kind.BOOL, 1);
    return Action.simple(
        "assert " + condition.at(Term.OR) + " \"as promised\"",
        play -> {
          if (!condition.holds(play)) {
            throw new Playthrough.Fault("as promised");
          }
        });
  }

  private Action branch(int depth) {
    Term condition = author.terms.of(Kind.BOOL, 2);
    Action then = block(depth);
    if (author.oneIn(2)) {
      return Action.when(condition, then);
    }
    boolean chained = author.oneIn(4);
    Action otherwise = chained ? branch(0) : block(depth);
    return new Action(
        Action.when(condition, then).text()
            + " else "
            + (chained ? otherwise.text() : otherwise.braced()),
        play -> (condition.holds(play) ? then : otherwise).run(play));
  }

  private Action match(int depth) {
    Heads heads = author.oneIn(3) ? Heads.ofSuits(author) : Heads.ofNumbers(author);
    Term subject = author.terms.of(heads.kind(), 1);
    List<Action> rows = heads.texts().stream().map(head -> block(depth)).toList();
    String text = heads.rows(row -> rows.get(row).braced(), "\n");
    return new Action(
        "match " + subject.at(Term.OR) + " {\n" + text.indent(2) + "}",
        play -> rows.get(heads.row(subject.number(play))).run(play));
  }

  private Action luck(int depth) {
    Term luckKey = author.calmly(() -> author.terms.leaf(Kind.INT));
    Action body = block(depth);
    return new Action(
        "luck(" + luckKey.text() + ") " + body.braced(),
        play -> {
          luckKey.value(play);
          return body.run(play);
        });
  }
}
