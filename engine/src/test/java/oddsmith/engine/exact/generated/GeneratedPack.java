package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A well-typed pack with one scenario, made up from a seed. It shares no code with the engine: its
 * text and its meaning are both built here.
 *
 * @param risky whether it may have faults
 */
record GeneratedPack(long seed, String text, boolean risky, Consumer<Playthrough> trial) {
  private static final int PATHS_AS_A_POWER_OF_TWO = 10;

  static GeneratedPack from(long seed) {
    Author author = new Author(seed);
    StringBuilder text = new StringBuilder(Kind.DECLARATIONS);
    Map<String, Term> globals = new LinkedHashMap<>();
    List<Author.Variable> names = new ArrayList<>();
    for (int more = author.between(0, 4); more > 0; more--) {
      String word = author.oneOf(List.of("state", "state", "state", "param", "const"));
      boolean state = word.equals("state");
      Kind kind = state ? author.anyKind() : author.oneOf(List.of(Kind.INT, Kind.TRIO, Kind.SUIT));
      boolean blank = state && author.oneIn(2);
      Term start =
          blank
              ? Term.atom("", play -> kind.start())
              : author.calmly(() -> author.terms.leaf(kind));
      String name = author.name("g");
      text.append(
          word + " " + name + ": " + kind.written + (blank ? "" : " = " + start.text()) + "\n");
      globals.put(name, start);
      names.add(new Author.Variable(name, kind, state, state));
    }
    author.scope.addAll(names);
    Declarations declarations = new Declarations(author);
    for (int more = author.between(0, 4); more > 0; more--) {
      text.append(declarations.next());
    }
    Action scenario = scenario(author);
    author.actions.totals.keySet().removeIf(opening -> !scenario.text().contains(opening));
    text.append("scenario trial ").append(scenario.braced()).append('\n');
    return new GeneratedPack(
        seed,
        text + (text.indexOf("omen(") < 0 ? "" : PoolTerms.CHART),
        author.risky,
        play -> {
          globals.forEach((name, start) -> play.globals.put(name, Slot.holding(start.value(play))));
          scenario.run(play);
          author.actions.totals.values().stream()
              .flatMap(List::stream)
              .forEach(figure -> play.report(figure, play.totals.getOrDefault(figure, 0)));
        });
  }

  private static Action scenario(Author author) {
    Actions actions = author.actions;
    author.mayTouchState = true;
    author.paths = PATHS_AS_A_POWER_OF_TWO;
    actions.result = null;
    actions.mayReturn = false;
    actions.mayReport = true;
    actions.inScenario = true;
    List<Action> all = new ArrayList<>();
    all.add(
        actions.declaration(
            Kind.INT, author.oneIn(4) ? author.pools.number() : author.dice.number()));
    all.add(actions.declaration());
    for (Rule rule : List.copyOf(author.rules)) {
      all.add(actions.sequence(1, 2));
      all.add(actions.callOf(rule));
    }
    all.add(actions.sequence(author.between(1, 4), 2));
    all.add(actions.report(Kind.INT));
    for (Author.Variable variable : List.copyOf(author.scope)) {
      if (!author.oneIn(4)) {
        all.add(actions.report(fingerprint(variable)));
      }
    }
    all.removeIf(Objects::isNull);
    return Action.all(all);
  }

  /** A scalar that shows most changes to a variable. */
  private static Term fingerprint(Author.Variable variable) {
    Places.Place place = Places.of(variable.name());
    List<String> parts =
        switch (variable.kind()) {
          case INT, BOOL, SUIT -> List.of();
          case UNIT -> List.of(".hp", ".gold");
          case TRIO -> List.of("[1]", "[2]", "[3]");
          case PURSE -> List.of("[red]", "[green]", "[blue]");
          case SQUAD -> List.of("[1].hp", "[1].gold", "[2].hp", "[2].gold");
          case BAG -> null;
        };
    if (parts == null) {
      String name = variable.name();
      return Term.atom(
          "sum(i in 1.." + name + ".size: (" + name + "[i] mod 7 + 1) * i)",
          play -> {
            List<Integer> items = flattened(place.in(play).get());
            return IntStream.range(0, items.size())
                .map(i -> (Math.floorMod(items.get(i), 7) + 1) * (i + 1))
                .sum();
          });
    }
    Term sum = parts.isEmpty() ? place.read() : Term.number(0);
    for (int i = 0; i < parts.size(); i++) {
      int index = i;
      Term part =
          Term.atom(
              place.text() + parts.get(i), play -> flattened(place.in(play).get()).get(index));
      sum = sum.op("+", part.folded(0, 6).op("*", Term.number(1 << 3 * i)));
    }
    return sum;
  }

  private static List<Integer> flattened(Object value) {
    return value instanceof Integer number
        ? List.of(number)
        : Slot.parts(value).stream().flatMap(part -> flattened(part).stream()).toList();
  }

  @Override
  public String toString() {
    return "# seed " + seed + "\n" + text;
  }
}
