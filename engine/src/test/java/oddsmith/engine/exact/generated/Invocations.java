package oddsmith.engine.exact.generated;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.commons.math3.fraction.BigFraction;

/** Makes up calls, and the {@code odds} and {@code average} of calls. */
final class Invocations {
  /** Arguments as written, and the variables that they give the rule. */
  record Arguments(String text, Function<Playthrough, Map<String, Slot>> bind) {}

  private final Author author;
  private final Set<String> reported = new HashSet<>();
  private boolean weighing;

  Invocations(Author author) {
    this.author = author;
  }

  /** A call of some rule that gives this kind of value, or none; null if there is no such rule. */
  Term giving(Kind kind, int depth) {
    if (kind == Kind.INT && author.oneIn(5)) {
      return author.oneIn(3) ? meanOfAnExpression() : mean();
    }
    List<Rule> fitting =
        author.rules.stream().filter(rule -> rule.result() == kind && isAllowed(rule)).toList();
    if (fitting.isEmpty()) {
      return null;
    }
    Rule rule = author.oneOf(fitting);
    if (author.paths < 0 || !author.affords(Math.pow(2, rule.paths()))) {
      return null;
    }
    if (rule.traits().contains(Rule.Trait.REPORTS)) {
      reported.add(rule.name());
    }
    for (Rule.Trait trait : List.of(Rule.Trait.INVOLVED, Rule.Trait.ENDLESS, Rule.Trait.REPORTS)) {
      if (rule.traits().contains(trait)) {
        author.traits.add(trait);
      }
    }
    if (rule.traits().contains(Rule.Trait.CHART) && author.oneIn(4)) {
      return rowOf(rule, depth);
    }
    return call(rule, arguments(rule, null, depth));
  }

  static Term call(Rule rule, Arguments arguments) {
    if (arguments == null) {
      return null;
    }
    return Term.atom(
        rule.name() + "(" + arguments.text() + ")",
        play -> rule.enter(play, arguments.bind().apply(play)));
  }

  private boolean isAllowed(Rule rule) {
    if (weighing && rule.traits().contains(Rule.Trait.ENDLESS)) {
      return false;
    }
    if (rule.traits().contains(Rule.Trait.REPORTS)
        && (author.times > 1 || reported.contains(rule.name()))
        && !author.risky) {
      return false;
    }
    return !rule.traits().contains(Rule.Trait.INVOLVED)
        || (author.mayTouchState && author.mayChange);
  }

  private Term rowOf(Rule chart, int depth) {
    Term roll = author.terms.of(Kind.INT, depth);
    Arguments arguments = arguments(chart, null, depth);
    if (arguments == null) {
      return null;
    }
    return Term.atom(
        chart.name()
            + ".at("
            + roll.text()
            + (arguments.text().isEmpty() ? "" : ", ")
            + arguments.text()
            + ")",
        play -> {
          Slot rolled = Slot.holding(roll.value(play));
          Map<String, Slot> variables = arguments.bind().apply(play);
          variables.put("roll", rolled);
          return chart.enter(play, variables);
        });
  }

  /**
   * Arguments for a rule; null if a {@code ref} has nothing to refer to.
   *
   * @param first the first argument, if the caller has a view on that
   */
  Arguments arguments(Rule rule, Term first, int depth) {
    StringJoiner text = new StringJoiner(", ");
    List<Function<Playthrough, Slot>> slots = new ArrayList<>();
    boolean named = false;
    for (Author.Variable parameter : rule.parameters()) {
      named |= author.oneIn(6);
      String label = named ? parameter.name() + ": " : "";
      if (parameter.changeable()) {
        Places.Place place = author.places.any(parameter.kind(), true);
        if (place == null) {
          return null;
        }
        text.add(label + place.text());
        slots.add(place.slot());
        continue;
      }
      boolean counts = slots.isEmpty() && rule.traits().contains(Rule.Trait.COUNTS_DOWN);
      Term value =
          !counts
              ? author.terms.of(parameter.kind(), depth)
              : first != null ? first : Term.number(author.between(1, 2));
      text.add(label + value.text());
      slots.add(play -> Slot.holding(value.value(play)));
    }
    return new Arguments(
        text.toString(),
        play -> {
          Map<String, Slot> variables = new HashMap<>();
          for (int i = 0; i < slots.size(); i++) {
            variables.put(rule.parameters().get(i).name(), slots.get(i).apply(play));
          }
          return variables;
        });
  }

  private Term mean() {
    List<Rule> fitting =
        author.rules.stream()
            .filter(rule -> rule.result() == Kind.INT || rule.result() == Kind.BOOL)
            .filter(
                rule ->
                    Collections.disjoint(
                        rule.traits(), Set.of(Rule.Trait.INVOLVED, Rule.Trait.ENDLESS)))
            .toList();
    if (fitting.isEmpty() || author.paths < 0) {
      return null;
    }
    Rule rule = author.oneOf(fitting);
    Arguments arguments = author.calmly(() -> arguments(rule, null, 0));
    int scale = author.oneOf(List.of(1, 7, 100));
    Map<List<Object>, Integer> known = new HashMap<>();
    return Term.atom(
        (rule.result() == Kind.INT ? "average(" : "odds(")
            + rule.name()
            + "("
            + arguments.text()
            + "), "
            + scale
            + ")",
        play -> {
          Map<String, Slot> variables = arguments.bind().apply(play);
          List<Object> key =
              rule.parameters().stream().map(each -> variables.get(each.name()).get()).toList();
          if (!known.containsKey(key)) {
            known.put(
                key, scaledMean(play, inner -> rule.enter(inner, new HashMap<>(variables)), scale));
          }
          return known.get(key);
        });
  }

  /** An expression over local names, which may roll but must end and leave the state alone. */
  private Term meanOfAnExpression() {
    if (weighing || !author.affords(2)) {
      return null;
    }
    double paths = author.paths;
    int endless = author.endless;
    boolean mayTouchState = author.mayTouchState;
    weighing = true;
    author.paths = 3.0 * author.times;
    author.endless = 0;
    author.mayTouchState = false;
    Term subject = author.terms.of(Kind.INT, 1).op("+", author.terms.of(Kind.INT, 0));
    weighing = false;
    author.paths = paths;
    author.endless = endless;
    author.mayTouchState = mayTouchState;
    return Term.atom(
        "average(" + subject.text() + ", 10)", play -> scaledMean(play, subject.meaning(), 10));
  }

  private static int scaledMean(
      Playthrough outer, Function<Playthrough, Object> subject, int scale) {
    BruteForce odds =
        new BruteForce(
            play -> {
              play.globals.putAll(outer.globals);
              play.locals.putAll(outer.locals);
              play.report("result", (Integer) subject.apply(play));
            },
            0);
    if (!odds.faults.isEmpty()) {
      throw new Playthrough.Fault(String.join("|", odds.faults));
    }
    BigFraction mean = BigFraction.ZERO;
    for (Map.Entry<Integer, BigFraction> result : odds.chances.get("result").entrySet()) {
      mean = mean.add(result.getValue().multiply((long) result.getKey() * scale));
    }
    BigInteger top = mean.getNumerator();
    long floor =
        top.subtract(top.mod(mean.getDenominator())).divide(mean.getDenominator()).longValue();
    return Term.apply("+", floor, 0);
  }
}
