package oddsmith.engine.lower.chart;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.program.Chart;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** The ways that a chart's dice can be rolled, for printing the odds of its rows. */
final class ChartRolls {
  private static final int MOST_CASES = 8;

  /** A number that the dice take as an argument is nearly always a modifier. */
  private static final Range MODIFIERS = new Range(-2, 2);

  private ChartRolls() {}

  /** One for each choice of the arguments that the dice read; none if they read anything else. */
  static List<Chart.Roll> of(Fragment dice, Map<Local, Type> parameters, Span span) {
    Expr rolled = dice.value().expr();
    List<Stmt> whole = new ArrayList<>(dice.statements());
    whole.add(new Stmt.Assign(new Local("", Range.ALL), rolled));
    Set<Expr> read = new HashSet<>();
    Walk.expressions(whole, read::add);

    Map<Map<String, Datum>, List<Stmt>> cases = Map.of(Map.of(), List.of());
    for (Local argument : parameters.keySet()) {
      if (read.contains(argument)) {
        Type type = Objects.requireNonNull(parameters.get(argument));
        Range values = type.equals(Type.INT) ? MODIFIERS : argument.range();
        if (cases.size() * values.size() > MOST_CASES) {
          return List.of();
        }
        cases = withEach(cases, argument, type, values);
      }
    }
    List<Chart.Roll> rolls = new ArrayList<>();
    cases.forEach(
        (given, start) ->
            Purity.closed(
                    Stream.concat(start.stream(), dice.statements().stream()).toList(),
                    rolled,
                    span)
                .ifPresent(routine -> rolls.add(new Chart.Roll(given, routine))));
    return List.copyOf(rolls);
  }

  private static Map<Map<String, Datum>, List<Stmt>> withEach(
      Map<Map<String, Datum>, List<Stmt>> cases, Local argument, Type type, Range values) {
    Map<Map<String, Datum>, List<Stmt>> more = new LinkedHashMap<>();
    cases.forEach(
        (given, start) -> {
          for (int value = values.low(); value <= values.high(); value++) {
            List<Stmt> statements = new ArrayList<>(start);
            statements.add(new Stmt.Assign(argument, new Expr.Const(value)));
            Map<String, Datum> arguments = new LinkedHashMap<>(given);
            arguments.put(argument.name(), new Datum(type, value));
            more.put(arguments, statements);
          }
        });
    return more;
  }
}
