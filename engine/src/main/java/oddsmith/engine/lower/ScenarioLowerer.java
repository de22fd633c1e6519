package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;

/** Lowers a scenario to a program. */
final class ScenarioLowerer {
  private final LoweringPass pass;
  private final Symbol symbol;
  private final SymbolTable symbols;
  private final BuildContext build;
  private final GlobalLowerer globals;
  private final RoutineContext routine;
  private final Scope scope;

  ScenarioLowerer(LoweringPass pass, Symbol symbol) {
    this.pass = pass;
    this.symbol = symbol;
    this.symbols = pass.symbols();
    this.build = pass.build();
    this.globals = pass.globals();
    this.routine = new RoutineContext(pass, symbol);
    this.scope = routine.scope();
  }

  Program lower() {
    Declaration.Scenario scenario = (Declaration.Scenario) symbol.declaration();
    List<Setting> settings = new ArrayList<>();
    StrayLines.warnOfUnreachable(scenario.body().statements(), build.diagnostics());
    for (Statement statement : scenario.body().statements()) {
      if (!(statement instanceof Statement.Input input)) {
        routine.statement(statement);
      } else if (!build.attempt(() -> settings.add(input(input.param())))) {
        scope.declare(input.param().name(), null, Scope.Role.INPUT);
      }
    }
    List<Stmt> statements = new ArrayList<>(globals.startOfTrial());
    statements.addAll(routine.finish());
    Routine entry = new Routine(symbol.name(), symbol.span(), List.of(), List.of());
    entry.define(statements, null);

    Set<String> read = new LinkedHashSet<>();
    settings.forEach(input -> read.add(input.name()));
    Set<String> reached = pass.reached();
    for (Setting setting : pass.allSettings()) {
      settings.add(setting);
      if (reached.contains(setting.name())) {
        read.add(setting.name());
      }
    }
    return new Program(
        symbols.pack().hash(),
        symbol.name(),
        scenario.title(),
        entry,
        pass.reports().all(),
        List.copyOf(settings),
        Collections.unmodifiableSet(read),
        build.staging().values());
  }

  private Setting input(Declaration.Param input) {
    Name name = input.name();
    Symbol clash = symbols.find(name.text());
    if (clash != null && clash.isSetting()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  name.span(),
                  "the input `"
                      + name
                      + "` has the same name as "
                      + clash.declaration().described())
              .see(clash.declaration().name().span(), "declared here")
              .help(
                  "rename one of them, so that `--set " + name + "=...` can mean only one thing"));
    }
    Setting setting = globals.input(input, routine);
    scope.declare(name, globals.valueOf(setting, input.value(), routine), Scope.Role.INPUT);
    return setting;
  }
}
