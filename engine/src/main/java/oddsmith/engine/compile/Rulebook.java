package oddsmith.engine.compile;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.DeepStack;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Definition;
import oddsmith.engine.program.HandoutText;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.prose.HandoutCompiler;
import oddsmith.engine.query.QueryCompiler;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A pack that has been checked and found sound: the front end's face. It lowers a scenario under
 * any settings, and compiles questions about its reports. It is safe to share between threads.
 */
public final class Rulebook {
  private final SymbolTable symbols;
  private final Outline outline;
  private final Map<String, Program> defaults;
  private final UserNameLookup typedNames;

  private Rulebook(ParsedPack pack) {
    Diagnostics diagnostics = new Diagnostics();
    pack.errors().forEach(diagnostics::add);
    symbols = new SymbolTable(pack, diagnostics);
    PackChecker checker = new PackChecker(symbols, diagnostics);
    outline = checker.check();
    defaults = new HashMap<>(checker.programs());
    defaults.replaceAll((name, first) -> played(first, Settings.NONE));
    typedNames = new UserNameLookup(symbols, outline);
  }

  /** Checks the whole pack at its defaults, and throws all the errors that it can find. */
  public static Rulebook of(ParsedPack pack) {
    return DeepStack.call(() -> new Rulebook(pack));
  }

  public ParsedPack pack() {
    return symbols.pack();
  }

  public Outline outline() {
    return outline;
  }

  /** The outline's warnings and those that take more finding. It throws any error that does. */
  public List<Diagnostic> lint() {
    return lint(scenario -> Settings.NONE);
  }

  /** The same, with each scenario's charts under the settings given for its name. */
  public List<Diagnostic> lint(Function<String, Settings> settings) {
    Set<Diagnostic> warnings = new LinkedHashSet<>(Linter.warnings(outline, this::program));
    for (Scenario scenario : outline.scenarios()) {
      String name = scenario.name();
      warnings.addAll(Linter.ofChartsRead(symbols, symbol(name), settings.apply(name)));
    }
    return List.copyOf(warnings);
  }

  /** One of this rulebook's programs, counting how often each rule and row comes up. */
  public ProbedProgram probed(Program program, Settings settings) {
    return LoweringPass.probed(
        symbols, symbol(program.scenario()), settings, program.players(), outline.charts());
  }

  /** The rules, state and types that an overlay can extend or use, in the order declared. */
  public List<Definition> definitions() {
    return LoweringPass.run(symbols, Settings.NONE, pass -> Definitions.of(pass, outline));
  }

  /** Whether the pack itself declares this name, with that keyword. */
  public boolean declares(String keyword, String name) {
    Symbol symbol = symbols.find(name);
    return symbol != null && symbol.declaration().keyword().equals(keyword);
  }

  /** The scenario of that name, or with no name the only one. */
  public Scenario scenario(@Nullable String typed) {
    return typedNames.scenario(typed);
  }

  /** A scenario under these settings. They can bring their own errors, such as a gap in a chart. */
  public Program program(String scenario, Settings settings) {
    Program atDefaults = Objects.requireNonNull(defaults.get(scenario(scenario).name()));
    if (settings.changes().isEmpty()) {
      return atDefaults;
    }
    typedNames.requireKnown(settings, atDefaults);
    return played(
        LoweringPass.run(
            symbols, settings, pass -> pass.lowerScenario(symbol(atDefaults.scenario()))),
        settings);
  }

  /**
   * The same, with a {@link oddsmith.engine.ir.Stmt.Choose} at every choice however the seats play,
   * so that a habit can be weighed. If it has a choice it must have a goal.
   */
  public Program programListingOptions(String scenario, Settings settings) {
    Program plain = program(scenario, settings);
    return LoweringPass.played(
        symbols, symbol(plain.scenario()), settings, plain, plain.players().withAllListed());
  }

  private Program played(Program first, Settings settings) {
    return LoweringPass.played(symbols, symbol(first.scenario()), settings, first, first.players());
  }

  /** One of this rulebook's programs with these settings as data, if its rules allow that. */
  public Optional<OpenProgram> open(Program program, Set<String> settings) {
    return LoweringPass.open(symbols, symbol(program.scenario()), program, settings);
  }

  /** The value, at the default settings, of a constant that the pack {@link #declares}. */
  public Datum constant(String name) {
    Expression word = new Expression.Identifier(name, symbol(name).span());
    return LoweringPass.run(
        symbols, Settings.NONE, pass -> pass.newLowerer(name).constant(word, null, "a constant"));
  }

  /** A program that only calls a rule that the pack {@link #declares}. Inputs are ignored. */
  public Program programCalling(String rule, Settings settings) {
    Span span = symbol(rule).span();
    Expression call = new Expression.Call(new Expression.Identifier(rule, span), List.of(), span);
    StatementBlock body = new StatementBlock(List.of(new Statement.Evaluate(call, span)), span);
    Symbol caller = new Symbol("", new Declaration.Scenario(new Name(rule + "()", span), "", body));
    return LoweringPass.run(symbols, settings, pass -> pass.lowerScenario(caller));
  }

  /** The pack's charts as they stand under these settings, which may include any input. */
  public List<Chart> charts(Settings settings) {
    typedNames.requireKnown(settings);
    return LoweringPass.run(symbols, settings, this::charts);
  }

  /** What the pack says to its players under these settings, which may include any input. */
  public HandoutText handout(Settings settings) {
    List<Chart> charts = charts(settings);
    List<Declaration.Section> sections = new Presentation(symbols).sections();
    return LoweringPass.run(
        symbols, settings, pass -> HandoutCompiler.text(pass, outline, sections, charts));
  }

  private List<Chart> charts(LoweringPass pass) {
    for (Chart chart : outline.charts()) {
      if (chart.rolled().equals(Type.INT)) {
        pass.checkAt(symbol(chart.name()));
      } else {
        pass.check(symbol(chart.name()));
      }
    }
    return outline.charts().stream()
        .map(chart -> pass.charts().get(chart.name()))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Reads a measure of one of the scenario's reports, such as {@code mean(survivors)}. */
  public Measure measure(String scenario, String text) {
    return new QueryCompiler(symbols, program(scenario, Settings.NONE)).measure(text);
  }

  /** Reads a test of one trial's reports, such as {@code relics[1] >= 60 and not tied}. */
  public Condition condition(String scenario, Settings settings, String text) {
    return new QueryCompiler(symbols, program(scenario, settings)).condition(text, settings);
  }

  /** Compiles what is asked of a program, which must be this rulebook's under these settings. */
  public Query query(Program program, Settings settings, QueryText text) {
    return text.equals(QueryText.NONE)
        ? Query.NONE
        : new QueryCompiler(symbols, program).query(text, settings);
  }

  private Symbol symbol(String name) {
    return Objects.requireNonNull(symbols.find(name), name);
  }
}
