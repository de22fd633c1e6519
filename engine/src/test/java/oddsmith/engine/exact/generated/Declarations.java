package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Makes up rules, charts, tables and modifiers. */
final class Declarations {
  /** A declaration from its parameters onwards, and what a call does. */
  private record Body(String text, Function<Playthrough, Object> meaning) {}

  private final Author author;

  Declarations(Author author) {
    this.author = author;
  }

  /** Gives the text of a new declaration, which later ones may call. */
  String next() {
    int form = author.between(0, 9);
    String word = form < 6 ? "rule" : form < 8 ? "chart" : form == 8 ? "table" : "modifiers";
    author.traits = EnumSet.noneOf(Rule.Trait.class);
    author.mayTouchState = author.oneIn(2);
    author.paths = form < 2 ? 2 : 4;
    double before = author.paths;
    Kind result =
        form == 9 ? Kind.INT : author.mayTouchState && author.oneIn(3) ? null : author.anyKind();
    List<Author.Variable> parameters =
        parameters(form == 0 ? Kind.INT : form == 8 ? Kind.SUIT : null, form < 8);
    author.actions.result = result;
    author.actions.mayReturn = form < 6;
    author.actions.mayReport = author.mayTouchState && form < 6 && author.oneIn(3);
    String name = author.name(word.substring(0, 1) + "_");
    Body body =
        author.within(
            1,
            parameters,
            () ->
                switch (form) {
                  case 0, 1 -> recursive(name, parameters, result, form == 0);
                  case 2 -> result == null ? statements(null, List.of()) : formula(result);
                  case 6, 7 -> chart(name, result);
                  case 8 ->
                      rows(
                          Heads.ofSuits(author),
                          result,
                          "",
                          play -> (Integer) play.variable(parameters.get(0).name()).get());
                  case 9 -> modifiers();
                  default -> statements(result, List.of());
                });
    if (form > 1 && author.mayTouchState && author.oneIn(2)) {
      body = extended(name, parameters, result, body);
    }
    double paths = (before - author.paths) * (form < 2 ? 2.5 : 1);
    author.rules.add(new Rule(name, parameters, result, body.meaning(), paths, author.traits));
    String list =
        parameters.stream()
            .map(
                each ->
                    (each.changeable() ? "ref " : "") + each.name() + ": " + each.kind().written)
            .collect(Collectors.joining(", ", "(", ")"));
    boolean declared =
        result != null
            && form != 9
            && (form < 2 || !result.isScalar() || form > 2 && form < 6 || author.oneIn(2));
    return word
        + " "
        + name
        + (parameters.isEmpty() && author.oneIn(2) ? "" : list)
        + (declared ? " -> " + result.written : "")
        + " "
        + body.text()
        + "\n";
  }

  /** The same with an {@code extend rule} after it. */
  private Body extended(String name, List<Author.Variable> parameters, Kind result, Body rule) {
    author.traits.add(Rule.Trait.INVOLVED);
    author.actions.result = null;
    author.actions.mayReturn = true;
    List<Author.Variable> seen = new ArrayList<>(parameters);
    if (result != null) {
      seen.add(new Author.Variable("result", result, false, false));
    }
    Action after = author.within(1, seen, () -> author.actions.sequence(author.between(1, 3), 1));
    return new Body(
        rule.text() + "\nextend rule " + name + " " + after.braced(),
        play -> {
          Object value = rule.meaning().apply(play);
          if (result == null) {
            after.run(play);
            return value;
          }
          Object given = Slot.copy(value);
          play.declare("result", given);
          after.run(play);
          return given;
        });
  }

  private List<Author.Variable> parameters(Kind first, boolean mayRefer) {
    List<Author.Variable> parameters = new ArrayList<>();
    if (first != null) {
      parameters.add(new Author.Variable(author.name("p"), first, false, false));
    }
    for (int more = author.between(0, 2); more > 0; more--) {
      boolean refers = mayRefer && author.mayTouchState && author.oneIn(2);
      parameters.add(new Author.Variable(author.name("p"), author.anyKind(), refers, false));
      if (refers) {
        author.traits.add(Rule.Trait.INVOLVED);
      }
    }
    return parameters;
  }

  private Body formula(Kind result) {
    Term value = author.terms.of(result, 3);
    return new Body("= " + value.text(), value.meaning());
  }

  private Body statements(Kind result, List<Action> opening) {
    List<Action> actions = new ArrayList<>(opening);
    actions.add(author.actions.sequence(author.between(1, 3), 1));
    if (result != null) {
      actions.add(Action.returning(author.terms.of(result, 2)));
    }
    Action body = Action.all(actions);
    return new Body(
        body.braced(),
        play -> {
          body.run(play);
          return play.returned;
        });
  }

  /** A rule that calls itself once or twice: a fixed number of levels deep, or by chance. */
  private Body recursive(
      String name, List<Author.Variable> parameters, Kind result, boolean counts) {
    author.paths += counts ? 0 : 2;
    if (!counts && !author.affordsEndless()) {
      return statements(result, List.of());
    }
    List<Body> finished = new ArrayList<>();
    Set<Rule.Trait> traits = counts ? Set.of(Rule.Trait.COUNTS_DOWN) : Set.of();
    author.traits.addAll(traits);
    Rule self =
        new Rule(
            name, parameters, result, play -> finished.get(0).meaning().apply(play), 0, traits);
    Term level = counts ? Places.of(parameters.get(0).name()).read() : null;
    Term again =
        counts
            ? Term.test(level.text() + " > 0", Term.COMPARISON, play -> level.number(play) > 0)
            : Repeats.unbounded("chance(1, 4)", 1, 0, 0, 0);
    int calls = author.oneIn(4) ? 2 : 1;
    boolean mayReport = author.actions.mayReport;
    author.actions.mayReport = false;
    Action deeper =
        author.within(
            1, List.of(), () -> deeper(self, counts ? level.op("-", Term.number(1)) : null, calls));
    // With one call and a return after it, only the last level gets as far as a report.
    author.actions.mayReport = mayReport && calls == 1;
    finished.add(statements(result, List.of(Action.when(again, deeper))));
    return finished.get(0);
  }

  private Action deeper(Rule self, Term level, int calls) {
    List<Action> actions = new ArrayList<>();
    Term last = null;
    for (int i = 0; i < calls; i++) {
      if (author.oneIn(2)) {
        actions.add(author.actions.sequence(1, 0));
      }

      Term call = Invocations.call(self, author.invocations.arguments(self, level, 0));
      String name = author.name("v");
      if (self.result() == null) {
        actions.add(Action.simple(call.text(), call::value));
      } else {
        actions.add(
            Action.simple(
                "let " + name + " = " + call.text(), play -> play.declare(name, call.value(play))));
        author.scope.add(new Author.Variable(name, self.result(), false, false));
        last = Places.of(name).read();
      }
    }
    if (author.oneIn(2)) {
      actions.add(author.actions.sequence(1, 0));
    }
    actions.add(
        last == null
            ? new Action("return", play -> Action.Exit.RETURN)
            : Action.returning(author.oneIn(2) ? last : author.terms.of(self.result(), 1)));
    return Action.all(actions);
  }

  private Body chart(String name, Kind result) {
    boolean tens = author.oneIn(8);
    boolean gaps = !tens && author.takesRisk();
    int sides = author.between(2, 4);
    author.paths -= tens ? 5 : 2;
    Term die = Term.atom("d" + sides, play -> play.choose(sides) + 1);
    Term dice =
        tens
            ? Term.atom("d66", play -> 10 * (play.choose(6) + 1) + play.choose(6) + 1)
            : author.oneIn(2) ? die : die.op("+", author.terms.of(Kind.INT, 0));
    if (!tens && !gaps) {
      author.traits.add(Rule.Trait.CHART);
    }
    author.scope.add(new Author.Variable("roll", Kind.INT, false, false));
    ToIntFunction<Playthrough> roll =
        play -> {
          if (!play.locals.containsKey("roll")) {
            play.declare("roll", dice.value(play));
          }
          return (Integer) play.variable("roll").get();
        };
    Heads heads = tens ? Heads.ofD66() : gaps ? Heads.withGaps() : Heads.ofNumbers(author);
    Body chart = rows(heads, result, "on " + dice.text() + " ", roll);
    while (author.oneIn(3)) {
      int low = tens ? author.oneOf(List.of(26, 34, 41)) : author.between(0, 3);
      chart = withRowOver(name, chart, low, low + (tens ? 10 : author.between(0, 1)), result, roll);
    }
    return chart;
  }

  /** The same with an {@code extend chart} of one row. */
  private Body withRowOver(
      String name, Body chart, int low, int high, Kind result, ToIntFunction<Playthrough> roll) {
    Body over = rows(new Heads(Kind.INT, List.of(low + "-" + high), any -> 0), result, "", roll);
    return new Body(
        chart.text() + "\nextend chart " + name + " " + over.text(),
        play -> {
          int rolled = roll.applyAsInt(play);
          return (low <= rolled && rolled <= high ? over : chart).meaning().apply(play);
        });
  }

  private Body rows(Heads heads, Kind result, String opening, ToIntFunction<Playthrough> subject) {
    List<Term> rows = new ArrayList<>();
    while (rows.size() < heads.texts().size()) {
      Action action = result == null ? author.actions.block(0) : null;
      rows.add(
          action == null ? author.terms.of(result, 1) : Term.atom(action.braced(), action::run));
    }
    return new Body(
        opening + "{\n" + heads.rows(row -> rows.get(row).text(), "\n").indent(2) + "}",
        play -> rows.get(heads.row(subject.applyAsInt(play))).value(play));
  }

  private Body modifiers() {
    StringBuilder text = new StringBuilder("{\n");
    List<ToIntFunction<Playthrough>> lines = new ArrayList<>();
    for (int line = author.between(1, 3); line > 0; line--) {
      Term amount =
          author.oneIn(2)
              ? Term.number(author.between(1, 3))
              : author.calmly(() -> author.terms.leaf(Kind.INT)).folded(0, 3);
      int sign = author.oneIn(2) ? 1 : -1;
      Term condition = author.oneIn(4) ? null : author.gently(() -> author.terms.of(Kind.BOOL, 1));
      text.append("  \"Line " + line + "\" " + (sign > 0 ? "+" : "-") + amount.at(Term.ATOM));
      text.append(condition == null ? "\n" : " if " + condition.at(Term.OR) + "\n");
      lines.add(
          play -> condition == null || condition.holds(play) ? sign * amount.number(play) : 0);
    }
    return new Body(
        text + "}", play -> lines.stream().mapToInt(line -> line.applyAsInt(play)).sum());
  }
}
