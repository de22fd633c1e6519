package oddsmith.engine.exact.mdp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.exact.cfg.CellOrigin;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.PartNames;
import oddsmith.engine.types.Type;

/** Puts the decisions of a solved game in the pack's own words. */
final class DecisionStates {
  private final SolvedGame game;
  private final StateSpace space;
  private final GameGraph graph;
  private final Budget budget;

  /** For each edge of a decision, the chance that the habit takes it. */
  private final double[] habit;

  private final double[] reached;
  private final double[] reachedByHabit;

  /** By the step of a choice. */
  private final Map<Integer, Map<Local, String>> counterWords = new HashMap<>();

  DecisionStates(SolvedGame game, Budget budget) {
    this.game = game;
    this.budget = budget;
    space = game.space;
    graph = space.graph;
    habit = chances(false);
    double[] best = chances(true);
    budget.restart();
    reached = Flows.visits(graph, (node, edge) -> best[edge], budget);
    budget.restart();
    reachedByHabit = Flows.visits(graph, (node, edge) -> habit[edge], budget);
  }

  private double[] chances(boolean keptOnly) {
    double[] chances = new double[graph.edgeCount()];
    for (int node = 0; node < graph.expanded(); node++) {
      budget.restart();
      boolean asksHabit = graph.isDecision(node) && (!keptOnly || game.strategy.isTied(node));
      Ratio[] mix =
          asksHabit ? space.habit(node, edge -> !keptOnly || game.strategy.isKept(edge)) : null;
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        chances[edge] =
            mix == null
                ? game.strategy.chance(node, edge)
                : mix[edge - graph.firstEdge(node)].toDouble();
      }
    }
    return chances;
  }

  Stream<DecisionState> stream() {
    return IntStream.range(0, graph.expanded()).filter(graph::isDecision).mapToObj(this::describe);
  }

  private DecisionState describe(int node) {
    synchronized (game) {
      budget.restart();
      ChoiceInstruction choice = (ChoiceInstruction) space.instruction(node);
      double best = game.worth(node, game.strategy.pick(node));
      List<DecisionState.Option> options = new ArrayList<>();
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        double worth = game.worth(node, edge);
        double gap = Math.abs(best - worth);
        boolean ties =
            game.strategy.isKept(edge) || game.values.isTie(best, worth, graph.owner(node));
        int[] cells = space.chosen(node, edge);
        Datum value =
            cells.length == 0
                ? new Datum(Type.INT, graph.option(edge))
                : new Datum(choice.written().decision().optionType(), cells);
        options.add(new DecisionState.Option(value, worth, ties ? 0 : gap, habit[edge]));
      }
      int step = space.load(node);
      return new DecisionState(
          choice.written().decision(),
          choice.seat(space.memory),
          variables(choice, step),
          options,
          reached[node],
          reachedByHabit[node]);
    }
  }

  private Map<String, Datum> variables(ChoiceInstruction choice, int step) {
    Map<Local, String> words = counterWords.computeIfAbsent(step, unused -> words(choice, step));
    Map<String, Datum> variables = new LinkedHashMap<>();
    for (int i = choice.context().size() - 1; i >= 0; i--) {
      ChoiceInstruction.Context each = choice.context().get(i);
      name(new CellOrigin(each.owner(), 0), each.value(), -1, words, variables);
    }
    // Cells are given out as they are first mentioned, so a callee's come after its caller's.
    Arrays.stream(game.table.keyCells(step))
        .boxed()
        .sorted(Comparator.comparing(cell -> space.cfg.origin(cell).offset() - cell))
        .forEach(cell -> name(space.cfg.origin(cell), space.memory[cell], cell, words, variables));
    return variables;
  }

  private Map<Local, String> words(ChoiceInstruction choice, int step) {
    List<Object> owners = new ArrayList<>();
    choice.context().forEach(each -> owners.add(each.owner()));
    Arrays.stream(game.table.keyCells(step))
        .forEach(cell -> owners.add(space.cfg.origin(cell).owner()));
    return game.choosing.wordsForCounters(owners);
  }

  private void name(
      CellOrigin origin,
      int value,
      int cell,
      Map<Local, String> words,
      Map<String, Datum> variables) {
    if (origin.owner() instanceof Local local) {
      String name = words.getOrDefault(local, local.name());
      if (!name.isEmpty()) {
        Type type = local.type();
        variables.putIfAbsent(name, new Datum(type == null ? Type.INT : type, value));
      }
    } else if (origin.owner() instanceof Storage own && !own.name().isEmpty()) {
      Type type = own.type();
      if (type != null) {
        namePart(own.name(), type, cell - origin.offset(), cell, variables);
      }
    }
  }

  /** Names one cell of the value that starts at another. */
  private void namePart(String name, Type type, int start, int cell, Map<String, Datum> variables) {
    if (type instanceof Type.RecordType record) {
      for (int place = 0; place < record.fields().size(); place++) {
        Type.Field field = record.fields().get(place);
        int first = start + field.offset();
        if (first <= cell && cell < first + field.type().size()) {
          namePart(PartNames.part(name, type, place), field.type(), first, cell, variables);
        }
      }
    } else if (type instanceof Type.ArrayType array) {
      int place = (cell - start) / array.element().size();
      int first = start + place * array.element().size();
      namePart(PartNames.part(name, type, place), array.element(), first, cell, variables);
    } else if (type instanceof Type.ListType && cell == start) {
      variables.putIfAbsent(PartNames.size(name), new Datum(Type.INT, space.memory[cell]));
    } else if (type instanceof Type.ListType list) {
      int place = (cell - start - 1) / list.element().size();
      if (place < space.memory[start] || !variables.containsKey(PartNames.size(name))) {
        int first = start + 1 + place * list.element().size();
        namePart(PartNames.part(name, type, place), list.element(), first, cell, variables);
      }
    } else {
      variables.putIfAbsent(name, new Datum(type, space.memory[cell]));
    }
  }
}
