package oddsmith.engine.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import oddsmith.engine.DeepStack;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Staging;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.syntax.TypeName;
import oddsmith.engine.types.Type;

/**
 * One lowering of whatever a job reaches, under one choice of settings. A declaration is checked
 * and lowered when it is first used, so a small scenario of a large pack costs little.
 */
public final class LoweringPass {
  private final SymbolTable symbols;
  private final BuildContext build;
  private final TypeResolver types;
  private final GlobalLowerer globals;
  private final RuleResolver rules;
  private final ReportLowerer reports;
  private final Probes probes;
  private final ChoiceSurvey choices;
  private final Settings settings;
  private final Set<String> reached = new HashSet<>();

  private LoweringPass(
      SymbolTable symbols,
      Settings settings,
      CompileBudget budget,
      Staging staging,
      Map<String, Optional<Type>> resultTypes,
      Players players) {
    this.symbols = symbols;
    this.settings = settings;
    choices = new ChoiceSurvey(players);
    build = new BuildContext(budget, staging);
    reports = new ReportLowerer(symbols.added());
    probes = new Probes(reports, build);
    types = new TypeResolver(this);
    globals = new GlobalLowerer(this, settings);
    rules = new RuleResolver(this, resultTypes);
  }

  /**
   * Does a job, and adds what it finds wrong to the diagnostics. The job may be done more than
   * once.
   *
   * <p>A rule needn't declare its result type. If it also calls itself, as {@code rule f(n: int) =
   * if n == 0 { 1 } else { f(n - 1) }} does, then the inner call is lowered before the type is
   * known. So that pass only infers the type, and is thrown away with its errors. The next starts
   * with the type as if it were declared. Each repeat knows at least one more type, so the loop
   * ends.
   */
  public static <T> T run(
      SymbolTable symbols,
      Settings settings,
      Diagnostics diagnostics,
      CompileBudget budget,
      Function<LoweringPass, T> job) {
    return run(symbols, settings, diagnostics, budget, Staging::folding, Players.NONE, job);
  }

  private static <T> T run(
      SymbolTable symbols,
      Settings settings,
      Diagnostics diagnostics,
      CompileBudget budget,
      Supplier<Staging> staging,
      Players players,
      Function<LoweringPass, T> job) {
    Map<String, Optional<Type>> resultTypes = new HashMap<>();
    LoweringPass pass;
    T result;
    boolean inferredMore;
    do {
      pass =
          new LoweringPass(
              symbols, settings, budget, staging.get(), Map.copyOf(resultTypes), players);
      result = job.apply(pass);
      Map<String, Optional<Type>> inferred = pass.rules.inferredResultTypes();
      resultTypes.putAll(inferred);
      inferredMore = !inferred.isEmpty();
    } while (inferredMore);
    pass.build.finish(diagnostics);
    return result;
  }

  /** Does a job with a budget of its own, on a deep stack, and throws its errors. */
  public static <T> T run(SymbolTable symbols, Settings settings, Function<LoweringPass, T> job) {
    return run(symbols, settings, Staging::folding, Players.NONE, job);
  }

  /**
   * The program that a first lowering stands for. That one can't know how its choices are played
   * until it has met them all, and lowers each as its habit. If the players need other code, it is
   * lowered again.
   */
  public static Program played(
      SymbolTable symbols, Symbol scenario, Settings settings, Program first, Players players) {
    if (!players.byHabitAlone()) {
      return run(
          symbols, settings, Staging::folding, players, pass -> pass.lowerScenario(scenario));
    }
    return first;
  }

  /** A scenario that also counts how often each rule and row comes up, with these players. */
  public static ProbedProgram probed(
      SymbolTable symbols,
      Symbol scenario,
      Settings settings,
      Players players,
      List<Chart> charts) {
    return run(
        symbols,
        settings,
        Staging::folding,
        players.byHabitAlone() ? Players.NONE : players,
        pass -> {
          pass.probes.want();
          return ProbeListing.of(pass, pass.lowerScenario(scenario), charts);
        });
  }

  private static <T> T run(
      SymbolTable symbols,
      Settings settings,
      Supplier<Staging> staging,
      Players players,
      Function<LoweringPass, T> job) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<T> result =
        DeepStack.call(
            () ->
                run(
                    symbols,
                    settings,
                    diagnostics,
                    new CompileBudget(),
                    staging,
                    players,
                    pass -> pass.build.attemptValue(() -> job.apply(pass))));
    diagnostics.throwIfAnyErrors();
    return result.orElseThrow(AlreadyReported::new);
  }

  /**
   * Lowers a program's scenario again, with the settings of these names as data. It is empty if the
   * rules are sound only with one of them folded, as when a dead branch would need a {@code
   * return}.
   */
  public static Optional<OpenProgram> open(
      SymbolTable symbols, Symbol scenario, Program folded, Set<String> names) {
    Function<LoweringPass, OpenProgram> job =
        pass -> {
          Program program = pass.lowerScenario(scenario);
          if (!pass.build.isSound()) {
            throw new AlreadyReported();
          }
          return new OpenProgram(
              program.entry(), program.reports(), pass.build.staging().slots(), program.statics());
        };
    try {
      OpenProgram open =
          run(symbols, Settings.NONE, () -> Staging.opening(folded, names), folded.players(), job);
      return Optional.of(open).filter(program -> program.fits(folded));
    } catch (DiagnosticException | AlreadyReported unsound) {
      return Optional.empty();
    }
  }

  /** Its choices are lowered as their habits, unless the pass was begun by {@link #played}. */
  public Program lowerScenario(Symbol scenario) {
    return new ScenarioLowerer(this, scenario).lower();
  }

  /** Checks a declaration that no scenario need reach. */
  public void check(Symbol symbol) {
    if (symbol.isCallable()) {
      alone(() -> rules.of(symbol, symbol.span()));
    } else if (symbol.isGlobal()) {
      alone(() -> globals.value(symbol, symbol.span()));
    } else if (symbol.isType()) {
      alone(() -> types.of(symbol, symbol.span()));
    }
  }

  /** Checks a chart as {@code .at} reads it, for which it needn't have a row for every roll. */
  public void checkAt(Symbol chart) {
    alone(() -> rules.at(chart, chart.span()));
  }

  /** Rules that no one scenario calls may use a report's name in different ways. */
  private void alone(Runnable check) {
    reports.forget();
    build.attempt(check);
  }

  /** Lowers expressions that see the pack's names, into an empty routine. */
  public Lowerer newLowerer(String name) {
    return new RoutineContext(this, "", name);
  }

  /** The same, seeing names as this declaration does, which may be a library's. */
  public Lowerer newLowerer(Symbol within) {
    return new RoutineContext(this, within);
  }

  /** A type as this declaration writes it. */
  public Type typeIn(Symbol within, TypeName written) {
    return new RoutineContext(this, within).type(written);
  }

  /** The names of the declarations used so far. */
  public Set<String> reached() {
    return Set.copyOf(reached);
  }

  /** The names of the rules that are played, and not just asked about, so far. */
  public Set<String> rulesPlayed() {
    return rules.played();
  }

  /** The type of a piece of state or a constant, or of what a rule gives, if it gives anything. */
  public Optional<Type> typeOf(Symbol symbol, boolean at) {
    reports.forget();
    return symbol.isCallable()
        ? Optional.ofNullable(rules.signature(symbol, at, true, symbol.span()).result.type())
        : Optional.of(globals.value(symbol, symbol.span()).type());
  }

  /** The charts lowered so far, by name. */
  public Map<String, Chart> charts() {
    return rules.charts();
  }

  /** The names of the params and rulings evaluated so far. */
  public Set<String> settingsMet() {
    return globals.settingsMet();
  }

  /** Every param and ruling. Listing one doesn't count as reaching it. */
  public List<Setting> allSettings() {
    Set<String> used = reached();
    List<Setting> settings = globals.allSettings();
    reached.retainAll(used);
    return settings;
  }

  public SymbolTable symbols() {
    return symbols;
  }

  public BuildContext build() {
    return build;
  }

  void reach(Symbol symbol) {
    reached.add(symbol.name());
  }

  Settings settings() {
    return settings;
  }

  ChoiceSurvey choices() {
    return choices;
  }

  TypeResolver types() {
    return types;
  }

  GlobalLowerer globals() {
    return globals;
  }

  RuleResolver rules() {
    return rules;
  }

  Probes probes() {
    return probes;
  }

  ReportLowerer reports() {
    return reports;
  }
}
