package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.analysis.ShuffleLeaks;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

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
    List<Statement.Aim> aims =
        scenario.body().statements().stream()
            .filter(Statement.Aim.class::isInstance)
            .map(Statement.Aim.class::cast)
            .toList();
    aims.forEach(aim -> pass.reports().keyBySeat(aim.report().text()));
    StrayLines.warnOfUnreachable(scenario.body().statements(), build.diagnostics());
    for (Statement statement : scenario.body().statements()) {
      if (statement instanceof Statement.Aim) {
        continue;
      }
      if (!(statement instanceof Statement.Input input)) {
        routine.statement(statement);
      } else if (!build.attempt(() -> settings.add(input(input.param())))) {
        scope.declare(input.param().name(), null, Scope.Role.INPUT);
      }
    }
    List<Stmt> statements = new ArrayList<>(globals.startOfTrial());
    statements.addAll(routine.finish());
    statements.addAll(pass.reports().endOfTrial(routine.code()));
    Routine entry = new Routine(symbol.name(), symbol.span(), List.of(), List.of());
    entry.define(statements, null);

    Goal goal = aims.isEmpty() ? null : build.attemptValue(() -> goal(aims)).orElse(null);
    Players players = build.staging().note(Players.class, players(goal, entry, settings));
    build.defer(() -> ShuffleLeaks.refuse(entry, pass.choices().shuffles()));
    Set<String> read = followed(settings, players);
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
        goal,
        players,
        build.staging().values());
  }

  /** The inputs, and those of the players' settings that apply to some seat. */
  private static Set<String> followed(List<Setting> own, Players players) {
    long singledOut = own.stream().filter(one -> Lineup.isOfOneSeat(one) && one.changed()).count();
    boolean usualApplies = players.seats().isEmpty() || singledOut < players.seats().size();
    Set<String> names = new LinkedHashSet<>();
    for (Setting setting : own) {
      if (setting.kind() != Setting.Kind.PLAY
          || Lineup.isOfOneSeat(setting)
          || (setting.type().equals(Play.TYPE) ? usualApplies : players.any(Play.THINK))) {
        names.add(setting.name());
      }
    }
    return names;
  }

  private Goal goal(List<Statement.Aim> aims) {
    Statement.Aim aim = aims.get(0);
    if (aims.size() > 1) {
      throw new DiagnosticException(
          Diagnostic.error(aims.get(1).span(), "a scenario has only one goal")
              .see(aim.span(), "the first is here")
              .help("for seats that want different things, give the report a key for each"));
    }
    Name name = aim.report();
    List<Report> reports = pass.reports().all();
    Report report =
        reports.stream().filter(one -> one.name().equals(name.text())).findFirst().orElse(null);
    if (report == null && !build.isSound()) {
      throw new AlreadyReported();
    }
    if (report == null) {
      throw new DiagnosticException(
          Diagnostic.error(name.span(), "`" + symbol.name() + "` has no report `" + name + "`")
              .suggestOrList(name.text(), reports.stream().map(Report::name).toList()));
    }
    if (report.keys().size() > 1) {
      throw new DiagnosticException(
          name.span(),
          "a goal has one key at most, which is the seat, but `" + name + "` has two",
          "report what each seat wants under a name of its own");
    }
    if (report.type() instanceof Type.EnumType) {
      throw new DiagnosticException(
          name.span(),
          "a goal must be a number, or true or false, but `"
              + name
              + "` is "
              + TypeErrors.describe(report.type()),
          "report whether it is the one wanted, as in `report won = " + name + " == ...`");
    }
    return new Goal(report, aim.highest(), aim.span());
  }

  /** Finds how the seats play, and adds the settings that say so. */
  private Players players(@Nullable Goal goal, Routine entry, List<Setting> settings) {
    List<ChoiceSurvey.Site> sites = pass.choices().sites();
    Players given = pass.choices().players();
    if (sites.isEmpty() || build.staging().isOpening() || !build.isSound()) {
      return given;
    }
    return build
        .attemptValue(
            () -> {
              PlayResolver.Names names =
                  new PlayResolver.Names(
                      nameFor(Players.PLAYS, settings), nameFor(Players.THINK_TRIALS, settings));
              PlayResolver.Resolved resolved =
                  new PlayResolver(
                          sites,
                          goal,
                          entry,
                          names,
                          pass.settings(),
                          pass.newLowerer(symbol.name()))
                      .resolve();
              settings.addAll(resolved.settings());
              if (given.allListed() && goal == null) {
                throw PlayResolver.noGoal(sites.get(0).choice().span(), true);
              }
              return given.allListed() ? resolved.players().withAllListed() : resolved.players();
            })
        .orElse(given);
  }

  /** A pack's own setting hides a built-in one, which then goes by a qualified name. */
  private String nameFor(String builtIn, List<Setting> inputs) {
    Symbol declared = symbols.find(builtIn);
    Optional<Span> own =
        declared != null && declared.isSetting()
            ? Optional.of(declared.span())
            : inputs.stream()
                .filter(one -> one.name().equals(builtIn))
                .map(Setting::span)
                .findFirst();
    if (own.isEmpty()) {
      return builtIn;
    }
    String qualified = "choose." + builtIn;
    build
        .diagnostics()
        .add(
            Diagnostic.warning(
                    own.get(), "this hides the setting `" + builtIn + "` of the pack's choices")
                .help("rename it, or write `--set " + qualified + "=...` for that one"));
    return qualified;
  }

  private Setting input(Declaration.Param input) {
    Name name = input.name();
    if (input.value() instanceof Expression.FromSheet from) {
      throw new DiagnosticException(
          from.span(), "an input can't be read from a sheet", "declare it as a `param`");
    }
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
