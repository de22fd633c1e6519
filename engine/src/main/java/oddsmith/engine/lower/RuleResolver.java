package oddsmith.engine.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.ResultSlot;
import oddsmith.engine.lower.chart.RowLowerer;
import oddsmith.engine.program.Chart;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.types.Type;

/** Gives the signature of each rule, chart, table or modifiers, lowering it at its first call. */
final class RuleResolver {
  /** One way to lower a rule. The two that differ only in {@code consulted} share their dice. */
  private record Form(String name, boolean at, boolean consulted) {}

  /**
   * A chart whose rolling and reading can be done apart.
   *
   * @param finder rolls, and gives {@link RowLowerer#ROW_AND_ROLL}
   */
  record ChartInSteps(Signature whole, Signature finder, Signature at, int rows) {}

  private final LoweringPass pass;
  private final BuildContext build;
  private final CompileBudget budget;
  private final Diagnostics diagnostics;
  private final Map<String, Optional<Type>> knownResultTypes;
  private final Map<String, Optional<Type>> inferredResultTypes = new HashMap<>();
  private final Map<Form, Signature> signatures = new HashMap<>();
  private final Map<Signature, Signature> finders = new HashMap<>();
  private final Set<Form> started = new HashSet<>();
  private final Map<String, Chart> charts = new HashMap<>();
  private final Set<String> played = new HashSet<>();
  private final Set<String> consulted = new HashSet<>();

  private final boolean anyExtended;

  private int depth;

  /** Takes the result types that earlier passes inferred; an empty one means no result. */
  RuleResolver(LoweringPass pass, Map<String, Optional<Type>> knownResultTypes) {
    this.pass = pass;
    this.build = pass.build();
    this.budget = pass.build().budget();
    this.diagnostics = pass.build().diagnostics();
    this.knownResultTypes = knownResultTypes;
    anyExtended = pass.symbols().extendsAnyRule();
  }

  /** The result types that this pass found only after a recursive call had needed them. */
  Map<String, Optional<Type>> inferredResultTypes() {
    return inferredResultTypes;
  }

  /** The charts met so far, by name. */
  Map<String, Chart> charts() {
    return charts;
  }

  Signature of(Symbol symbol, Span use) {
    return signature(symbol, false, false, use);
  }

  /** A chart read at a given roll, which is its first parameter. */
  Signature at(Symbol chart, Span use) {
    return signature(chart, true, false, use);
  }

  ChartInSteps inSteps(Symbol symbol, boolean consulting, Span use) {
    Signature whole = signature(symbol, false, consulting, use);
    Signature at = signature(symbol, true, consulting, use);
    Declaration.Chart chart = (Declaration.Chart) symbol.declaration();
    Signature finder = finders.get(whole);
    if (finder == null) {
      RoutineContext routine = new RoutineContext(pass, symbol);
      RuleLowerer lowerer = new RuleLowerer(routine, chart, false);
      finder = lowerer.declare(symbol.name() + ".roll", RowLowerer.ROW_AND_ROLL);
      finders.put(whole, finder);
      routine.consultingIf(consulting, () -> build.attempt(() -> lowerer.findRow(at.rows)));
      finder.routine.define(routine.finish(), null);
      build.defined(finder.routine);
    }
    return new ChartInSteps(whole, finder, at, chart.rows().size());
  }

  /** The names of those met so far that are played. */
  Set<String> played() {
    return Set.copyOf(played);
  }

  /** Likewise those that are consulted: see {@link Lowerer#consulting}. */
  Set<String> consulted() {
    return Set.copyOf(consulted);
  }

  Signature signature(Symbol symbol, boolean at, boolean consulting, Span use) {
    (consulting ? consulted : played).add(symbol.name());
    // With no extension and no probe, one routine serves both uses.
    Form form =
        new Form(symbol.name(), at, consulting && (anyExtended || pass.probes().areWanted()));
    pass.reach(symbol);
    if (!signatures.containsKey(form) && started.add(form)) {
      if (depth == Limits.CALL_DEPTH) {
        throw new DiagnosticException(
            use,
            "rules call one another deeper than the limit of "
                + Spelling.number(Limits.CALL_DEPTH));
      }
      depth++;
      build.attempt(() -> define(symbol, form));
      depth--;
    }
    Signature signature = signatures.get(form);
    if (signature == null) {
      throw new AlreadyReported();
    }
    return signature;
  }

  private void define(Symbol symbol, Form form) {
    String name = form.name() + (form.at() ? ".at" : "");
    Declaration.Callable callable = (Declaration.Callable) symbol.declaration();
    budget.startRoutine();
    RoutineContext routine = new RoutineContext(pass, symbol);
    ResultSlot result = routine.result();
    RuleLowerer lowerer = new RuleLowerer(routine, callable, form.at());
    Signature signature = lowerer.declare(name, null);
    if (knownResultTypes.containsKey(name)) {
      result.settle(knownResultTypes.get(name).orElse(null));
    }
    // The signature is published before the body is lowered, so that the body can call it.
    signatures.put(form, signature);

    int errors = diagnostics.errorsMet();
    Runnable body = () -> lowerer.lower(signature, chart -> charts.put(chart.name(), chart));
    boolean finished = routine.consultingIf(form.consulted(), () -> build.attempt(body));
    List<Stmt> statements = routine.finish();
    if (finished && result.isSettled()) {
      statements.addAll(
          new ExtensionLowerer(pass, symbol, signature).calls(routine.code(), form.consulted()));
    }
    if (!form.consulted() && (pass.probes().areWanted() || !symbol.extensions().isEmpty())) {
      signature.lookup = null;
    }
    signature.routine.define(statements, result.local());
    build.defined(signature.routine);

    boolean typeless = result.type() == null;
    // With no type found, a rule in braces gives nothing; any other kind needs its type declared.
    boolean inBraces = callable instanceof Declaration.Rule rule && !rule.isShort();
    if (signature.calledEarly && (!typeless || (signature.typeWasNeeded && inBraces))) {
      inferredResultTypes.put(name, Optional.ofNullable(result.type()));
    } else if (signature.typeWasNeeded && diagnostics.errorsMet() == errors) {
      diagnostics.add(
          Diagnostic.error(
                  symbol.span(),
                  "`" + symbol.name() + "` calls itself, so it must say what it gives")
              .help("write `-> int`, say, after its name and parameters"));
    }
    signature.broken = typeless && (!finished || !result.isSettled()) && !build.isSound();
    if (!result.isSettled()) {
      result.settle(null);
    }
  }
}
