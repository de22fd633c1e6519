package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fold;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.runtime.Dice;
import oddsmith.engine.runtime.Pool;
import oddsmith.engine.runtime.Term;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * Folds a small dice term, or a whole chart or rule, into a table. Its dice all come off one word,
 * so one roll of a larger die picks the very entry that rolling them singly would lead to.
 */
final class Tabulator {
  private static final int MOST_ENTRIES = 8_192;

  /** The most statements that are rehearsed for one program, so that compiling stays quick. */
  private static final int BUDGET = 400_000;

  /**
   * A result for each value of some inputs, and each face of one die.
   *
   * @param outcomes the die's sides; 0 if nothing is rolled
   */
  record Table(Storage cells, List<Range> inputs, int outcomes, String stream) {
    Place placeOf(List<Expr> values, Expr face, Span span) {
      Place place = Place.startOf(cells);
      int stride = Math.max(1, outcomes);
      if (outcomes > 0) {
        place = Fold.item(place, face, 1, 1, span);
      }
      for (int i = 0; i < inputs.size(); i++) {
        if (inputs.get(i).size() > 1) {
          Expr steps =
              Fold.binary(Op.SAFE_SUBTRACT, values.get(i), Fold.number(inputs.get(i).low()), span);
          place = Fold.item(place, steps, 0, stride, span);
          stride *= (int) inputs.get(i).size();
        }
      }
      return place;
    }
  }

  private final Map<List<Object>, Optional<Table>> made = new HashMap<>();
  private final Rehearsal rehearsal = new Rehearsal(BUDGET);
  private final Pool pool = new Pool();

  /** A table for a term whose operands lie in these ranges, or null. */
  @Nullable Table ofTerm(Stmt.Roll roll, List<Range> operands) {
    DiceTerm term = roll.term();
    long outcomes = Dice.fixedOutcomes(term);
    boolean plainDie =
        Fold.is(term.count(), 1)
            && term.faces().isEmpty()
            && term.suffixes().isEmpty()
            && term.reading() instanceof DiceTerm.Sum;
    int rows = rows(operands);
    if (plainDie
        || outcomes == 0
        || outcomes * rows > MOST_ENTRIES
        || term.reading() instanceof DiceTerm.Sorted) {
      return null;
    }
    return made.computeIfAbsent(
            List.of(roll.span(), term.faces(), operands),
            key -> {
              Term flat = new Term(roll);
              int[] cells = new int[(int) outcomes * rows];
              try {
                for (int i = 0; i < cells.length; i++) {
                  cells[i] =
                      pool.roll(
                          flat,
                          Dice.wordFor(i % (int) outcomes, (int) outcomes),
                          valuesOf(i / (int) outcomes, operands));
                }
              } catch (BadInput overflow) {
                return Optional.empty();
              }
              return Optional.of(
                  new Table(
                      Storage.constant("", cells), operands, (int) outcomes, roll.hand().stream()));
            })
        .orElse(null);
  }

  /** A table for a routine whose arguments lie in these ranges, or null. */
  @Nullable Table ofRoutine(Routine routine, List<Range> arguments) {
    if (routine.result() == null
        || !routine.storageParameters().isEmpty()
        || rows(arguments) > MOST_ENTRIES) {
      return null;
    }
    return made.computeIfAbsent(
            List.of(routine, arguments), key -> Optional.ofNullable(rehearse(routine, arguments)))
        .orElse(null);
  }

  private @Nullable Table rehearse(Routine routine, List<Range> arguments) {
    int rows = rows(arguments);
    List<List<Rehearsal.Way>> ways = new ArrayList<>();
    long outcomes = 1;
    Set<String> streams = new HashSet<>();
    for (int row = 0; row < rows; row++) {
      List<Rehearsal.Way> found =
          rehearsal.waysThrough(routine, valuesOf(row, arguments), MOST_ENTRIES / rows);
      for (Rehearsal.Way way : found) {
        outcomes = outcomes / ArithmeticUtils.gcd(outcomes, way.outOf()) * way.outOf();
        streams.add(way.stream());
        // A way that rolls nothing takes no word, so it can't share a table with one that does.
        if (outcomes * rows > MOST_ENTRIES || streams.size() > 1) {
          return null;
        }
      }
      if (found.isEmpty()) {
        return null;
      }
      ways.add(found);
    }
    int[] cells = new int[(int) outcomes * rows];
    int at = 0;
    for (List<Rehearsal.Way> row : ways) {
      for (Rehearsal.Way way : row) {
        int share = (int) (outcomes / way.outOf());
        Arrays.fill(cells, at, at + share, way.result());
        at += share;
      }
    }
    String stream = streams.iterator().next();
    return new Table(
        Storage.constant(routine.name(), cells),
        arguments,
        stream.isEmpty() ? 0 : (int) outcomes,
        stream);
  }

  private static int rows(List<Range> inputs) {
    long rows = 1;
    for (Range input : inputs) {
      rows = Math.min(rows * input.size(), MOST_ENTRIES + 1L);
    }
    return (int) rows;
  }

  private static int[] valuesOf(int row, List<Range> inputs) {
    int[] values = new int[inputs.size()];
    int rest = row;
    for (int i = 0; i < values.length; i++) {
      values[i] = inputs.get(i).low() + rest % (int) inputs.get(i).size();
      rest /= (int) inputs.get(i).size();
    }
    return values;
  }
}
