package oddsmith.engine.lower;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.build.ResultSlot;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.lower.chart.RowLowerer;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** How a rule, chart, table or list of modifiers is called. */
final class Signature {
  /** A parameter, with its default if it has one. */
  record Parameter(String name, Type type, boolean ref, @Nullable Datum fallback) {
    /** Whether it is passed as one number, and not as a place. */
    boolean isNumber() {
      return type.isScalar() && !ref;
    }

    Scope.Role role() {
      return ref ? Scope.Role.VARIABLE : Scope.Role.PARAMETER;
    }

    /** Adds it to the parameters of a routine, and gives what its name stands for there. */
    Value received(List<Local> numbers, List<Storage> storages) {
      if (isNumber()) {
        Local number = new Local(name, Types.rangeOf(type), type);
        numbers.add(number);
        return new Value.Scalar(type, number);
      }
      Storage cells = new Storage(name, ref ? Storage.Kind.REFERENCE : Storage.Kind.BORROWED, type);
      storages.add(cells);
      return Value.at(type, Place.startOf(cells), false);
    }
  }

  final Routine routine;
  final List<Parameter> parameters;
  final ResultSlot result;

  /** Set when it is called before its type is known, and the caller needed one. */
  boolean typeWasNeeded;

  /** Set when it is called before its type is known. */
  boolean calledEarly;

  /** Set when an error has left it unknown what it gives. Its arguments can still be checked. */
  boolean broken;

  /** For a table whose rows are all fixed: its rows as an array, which stands in for a call. */
  Value.@Nullable Cells lookup;

  /** For a chart that is read with {@code .at}: its rows. */
  @Nullable RowLowerer rows;

  Signature(Routine routine, List<Parameter> parameters, ResultSlot result) {
    this.routine = routine;
    this.parameters = parameters;
    this.result = result;
  }

  /** The type of each parameter that is passed as one number, in order. */
  Map<Local, Type> scalarTypes() {
    Map<Local, Type> types = new LinkedHashMap<>();
    for (Parameter parameter : parameters) {
      if (parameter.isNumber()) {
        types.put(routine.parameters().get(types.size()), parameter.type());
      }
    }
    return types;
  }
}
