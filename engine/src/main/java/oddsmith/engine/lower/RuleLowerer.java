package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.lower.build.BranchJoiner;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.ResultSlot;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.lower.chart.RowLowerer;
import oddsmith.engine.program.Chart;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers one rule, chart, table or list of modifiers: first its parameters, then its body. */
final class RuleLowerer extends NodeLowerer {
  private final Declaration.Callable callable;
  private final Value.@Nullable Scalar roll;
  private final ResultSlot result;

  /** A chart that is read with {@code .at} takes its roll as an extra, first parameter. */
  RuleLowerer(RoutineContext routine, Declaration.Callable callable, boolean at) {
    super(routine);
    this.callable = callable;
    this.roll = at ? Value.ofInt(new Local("roll", Range.ALL, Type.INT)) : null;
    this.result = routine.result();
  }

  /** The routine gives what the declaration says, unless another type is given. */
  Signature declare(String name, @Nullable Type gives) {
    List<Signature.Parameter> parameters = new ArrayList<>();
    List<Local> numbers = new ArrayList<>();
    List<Storage> storages = new ArrayList<>();
    if (roll != null) {
      parameters.add(new Signature.Parameter("roll", roll.type(), false, null));
      numbers.add((Local) roll.expr());
    }
    for (Declaration.Parameter parameter : callable.parameters()) {
      String text = parameter.name().text();
      Type type = routine.type(parameter.type());
      Datum fallback =
          parameter.initial() == null
              ? null
              : routine.constant(parameter.initial(), type, "a default");
      if (fallback != null && parameter.ref()) {
        throw new DiagnosticException(
            parameter.name().span(), "a `ref` parameter can't have a default");
      }
      Signature.Parameter declared = new Signature.Parameter(text, type, parameter.ref(), fallback);
      scope.declare(parameter.name(), declared.received(numbers, storages), declared.role());
      parameters.add(declared);
    }
    if (parameters.size() > Limits.PARAMETERS) {
      throw new DiagnosticException(
          callable.name().span(),
          "`" + name + "` has more parameters than the limit of " + Limits.PARAMETERS,
          "group them in a record");
    }
    Routine lowered = new Routine(name, callable.name().span(), numbers, storages);
    result.open(lowered);
    if (gives != null) {
      result.settle(gives);
    } else if (callable.result() != null) {
      result.settle(routine.type(callable.result()));
    } else if (callable instanceof Declaration.Modifiers) {
      result.settle(Type.INT);
    }
    return new Signature(lowered, parameters, result);
  }

  /** Lowers the body. A chart is also handed over in the form that a handout shows. */
  void lower(Signature signature, Consumer<Chart> printed) {
    Span span = callable.name().span();
    routine.probe(span);
    if (callable instanceof Declaration.Rule rule) {
      ExpectedType want =
          rule.isShort() || result.type() != null ? result.want() : ExpectedType.NOTHING;
      Value value =
          routine.block(
              rule.body(),
              new ExpectedType(
                  want.type() == null ? want.need() : ExpectedType.Need.EITHER, want.type()));
      Span end = rule.body().span();
      result.give(
          value,
          rule.isShort() || Value.typeOf(value) != null
              ? BranchJoiner.valueSpan(rule.body())
              : new Span(end.file(), end.end() - 1, end.end()));
    } else if (callable instanceof Declaration.Chart chart) {
      RowLowerer rows = new RowLowerer(routine, "the chart `" + routine.name() + "`", span);
      result.give(rows.chart(chart, roll, result.want()), span);
      signature.rows = roll == null ? null : rows;
      printed.accept(rows.asPrinted(routine.name(), chart, signature.scalarTypes()));
    } else if (callable instanceof Declaration.Table table) {
      table(table, signature);
    } else {
      modifiers((Declaration.Modifiers) callable);
    }
  }

  /** Lowers a chart's roll alone. Takes its rows as lowered for {@code .at}, if they are yet. */
  void findRow(@Nullable RowLowerer read) {
    Span span = callable.name().span();
    RowLowerer rows = new RowLowerer(routine, "the chart `" + routine.name() + "`", span);
    result.give(rows.rowAndRoll((Declaration.Chart) callable, read), span);
  }

  private void table(Declaration.Table table, Signature signature) {
    Span span = table.name().span();
    if (signature.parameters.isEmpty()
        || !(signature.parameters.get(0).type() instanceof Type.EnumType keys)
        || signature.parameters.get(0).ref()) {
      throw new DiagnosticException(
          span,
          "a table's first parameter must be an enum",
          "write `table " + table.name() + "(faction: Faction)`, say");
    }
    RowLowerer rows = new RowLowerer(routine, "the table `" + routine.name() + "`", span);
    result.give(
        rows.table(
            new Value.Scalar(keys, signature.routine.parameters().get(0)),
            table.rows(),
            result.want()),
        span);
    Type type = result.type();
    if (type != null
        && signature.parameters.size() == 1
        && (long) type.size() * keys.members().size() <= Limits.VALUE_SIZE) {
      signature.lookup =
          rows.fixedValues(new Type.ArrayType(type, keys.members().size(), keys))
              .map(all -> (Value.Cells) build.valueOf(all, span))
              .orElse(null);
    }
  }

  private void modifiers(Declaration.Modifiers modifiers) {
    Local total = code.variable("", Type.INT, Expr.ZERO);
    for (Declaration.Modifier line : modifiers.lines()) {
      Expr applies = line.condition() == null ? Expr.ONE : routine.condition(line.condition());
      build.attempt(
          () ->
              code.when(
                  applies,
                  () -> {
                    routine.probe(line.span());
                    Expr amount = code.pin(routine.number(line.amount()));
                    code.log(
                        TraceEvent.Kind.MODIFIER, line.span(), line.label(), Value.ofInt(amount));
                    code.set(total, FoldingBuilder.binary(Op.ADD, total, amount, line.span()));
                  }));
    }
    result.give(Value.ofInt(total), modifiers.name().span());
  }
}
