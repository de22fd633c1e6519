package oddsmith.engine.lower.build;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.WriteSet;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** What all the routines of one lowering pass share: errors, budget, storage and side effects. */
public final class BuildContext {
  private final CompileBudget budget;
  private final Staging staging;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Map<Routine, WriteSet> writes = new HashMap<>();
  private final List<Runnable> deferredChecks = new ArrayList<>();
  private final Map<Datum, Storage> tables = new HashMap<>();
  private long cells;
  private boolean abandoned;
  private boolean linting;

  public BuildContext(CompileBudget budget, Staging staging) {
    this.budget = budget;
    this.staging = staging;
  }

  /** Also refuses what a trial need never meet, such as a gap in a chart that is only read. */
  public void startLinting() {
    linting = true;
  }

  public boolean isLinting() {
    return linting;
  }

  public Staging staging() {
    return staging;
  }

  public CompileBudget budget() {
    return budget;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  /** Whether every step so far has been completed without an error. */
  public boolean isSound() {
    return !abandoned && diagnostics.errorsMet() == 0;
  }

  /** Error recovery: takes a step, and records its error if it throws one. True if it didn't. */
  public boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (DiagnosticException failure) {
      diagnostics.add(failure);
    } catch (AlreadyReported reported) {
      abandoned = true;
    }
    return false;
  }

  /** The same, for a step that gives something. */
  public <T> Optional<T> attemptValue(Supplier<T> step) {
    List<T> result = new ArrayList<>(1);
    return attempt(() -> result.add(step.get())) ? Optional.of(result.get(0)) : Optional.empty();
  }

  /** Puts off a check until every routine has its body. It is dropped if anything has an error. */
  public void defer(Runnable check) {
    deferredChecks.add(check);
  }

  /** Makes the deferred checks, and hands over all that this pass has found. */
  public void finish(Diagnostics into) {
    if (isSound()) {
      deferredChecks.forEach(this::attempt);
    }
    diagnostics.errors().forEach(into::add);
    diagnostics.warnings().forEach(into::add);
  }

  /** Records that a routine has its body, and so what a call of it may change. */
  public void defined(Routine routine) {
    writes.put(routine, writesOf(routine.body()));
  }

  public boolean isDefined(Routine routine) {
    return writes.containsKey(routine);
  }

  WriteSet writesOf(List<Stmt> statements) {
    return WriteSet.of(statements, writes);
  }

  /** A constant as a value. Equal tables share their storage. */
  public Value valueOf(Datum datum, Span span) {
    if (datum.type().isScalar()) {
      return Value.constant(datum.type(), datum.scalar());
    }
    budget.cells(datum.type().size(), span);
    Storage table = tables.get(datum);
    if (table == null) {
      reserve(datum.type().size(), span);
      table = Storage.constant("", datum.cells());
      tables.put(datum, table);
    }
    return new Value.Cells(datum.type(), Place.startOf(table), false);
  }

  /** A setting or constant as data. Its declaration's name is at the span. */
  public Value openValue(String name, Type type, @Nullable Range declared, Span span) {
    Storage storage = newStorage(name, Storage.Kind.SETTING, type, span);
    Range range = !type.isScalar() ? Range.ALL : declared != null ? declared : Types.rangeOf(type);
    staging.add(new OpenProgram.Slot(storage, span, type, range));
    return type.isScalar()
        ? new Value.Scalar(type, new Expr.Load(Place.startOf(storage), range))
        : new Value.Cells(type, Place.startOf(storage), false);
  }

  public Storage newStorage(String name, Storage.Kind kind, Type type, Span span) {
    reserve(type.size(), span);
    return new Storage(name, kind, type);
  }

  private void reserve(int size, Span span) {
    boolean fitted = cells <= Limits.MEMORY_SIZE;
    cells += size;
    if (cells > Limits.MEMORY_SIZE) {
      throw fitted
          ? new DiagnosticException(
              span,
              "the state, tables and arrays together hold more than the limit of "
                  + Spelling.number(Limits.MEMORY_SIZE)
                  + " numbers",
              "make the largest arrays smaller")
          : new AlreadyReported();
    }
  }
}
