package oddsmith.engine.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.library.Library;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.prose.HandoutCompiler;
import oddsmith.engine.query.ExpectationChecker;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.syntax.Declaration;

/** Checks everything that a pack declares, at its defaults, and outlines it. */
final class PackChecker {
  private final SymbolTable symbols;
  private final Diagnostics diagnostics;
  private final CompileBudget budget = new CompileBudget();
  private final Presentation presentation;
  private final Map<String, Program> programs = new LinkedHashMap<>();
  private final Set<String> reached = new HashSet<>();
  private final Set<String> played = new HashSet<>();
  private final Map<String, Chart> charts = new HashMap<>();

  private record Lowered(Program program, LoweringPass pass) {}

  private record Rest(
      List<Setting> settings,
      List<Expectation> expectations,
      List<View> views,
      Map<String, Chart> charts) {}

  PackChecker(SymbolTable symbols, Diagnostics diagnostics) {
    this.symbols = symbols;
    this.diagnostics = diagnostics;
    presentation = new Presentation(symbols);
  }

  /** Each scenario's program at its defaults. */
  Map<String, Program> programs() {
    return programs;
  }

  Outline check() {
    List<Scenario> scenarios = new ArrayList<>();
    for (Symbol symbol : symbols.all()) {
      if (symbol.isScenario() && symbol.isOwn()) {
        scenarios.add(scenario(symbol));
      }
    }
    for (Library library : symbols.pack().libraries().values()) {
      library.rulesForTools().forEach(this::reachFrom);
    }
    Rest rest = run(this::rest);
    charts.putAll(rest.charts());
    diagnostics.throwIfAnyErrors();
    warnOfUnused();
    List<View> views = presentation.views(rest.views());
    Outline outline =
        new Outline(
            presentation.title(),
            presentation.about(),
            presentation.caveats(),
            Presentation.scenarios(scenarios, views),
            rest.settings(),
            symbols.all().stream()
                .map(symbol -> charts.get(symbol.name()))
                .filter(Objects::nonNull)
                .toList(),
            rest.expectations(),
            views,
            diagnostics.warnings());
    run(
        pass -> {
          HandoutCompiler.check(pass, outline, presentation.sections());
          return outline;
        });
    diagnostics.throwIfAnyErrors();
    return outline;
  }

  private <T> T run(Function<LoweringPass, T> job) {
    return LoweringPass.run(symbols, Settings.NONE, diagnostics, budget, job);
  }

  private Scenario scenario(Symbol symbol) {
    Lowered lowered = run(pass -> new Lowered(pass.lowerScenario(symbol), pass));
    Program program = lowered.program();
    LoweringPass pass = lowered.pass();
    noteReached(pass);
    if (pass.build().isSound()) {
      programs.put(symbol.name(), program);
    }
    if (program.reports().isEmpty()) {
      diagnostics.add(
          Diagnostic.warning(symbol.span(), "the scenario `" + symbol.name() + "` reports nothing")
              .help("add `report name = ...`"));
    }
    List<Setting> inputs =
        program.settings().stream()
            .filter(
                setting ->
                    setting.kind() == Setting.Kind.INPUT || setting.kind() == Setting.Kind.PLAY)
            .toList();
    List<String> caveats = presentation.caveats(symbol.name(), pass.reached());
    return new Scenario(
        symbol.name(), program.title(), inputs, program.reports(), caveats, symbol.span());
  }

  /** A rule that a tool calls is in use, though no scenario may reach it. */
  private void reachFrom(String rule) {
    Symbol symbol = symbols.find(rule);
    if (symbol != null) {
      noteReached(
          run(
              pass -> {
                pass.check(symbol);
                return pass;
              }));
    }
  }

  private void noteReached(LoweringPass pass) {
    reached.addAll(pass.reached());
    played.addAll(pass.rulesPlayed());
    charts.putAll(pass.charts());
  }

  /** Checks what no scenario reaches, then what is asked of the scenarios. */
  private Rest rest(LoweringPass pass) {
    for (Symbol symbol : symbols.all()) {
      if ((!reached.contains(symbol.name()) && symbol.isOwn()) || isExtendedInVain(symbol)) {
        pass.check(symbol);
      }
    }
    List<Expectation> expectations = new ArrayList<>();
    List<View> views = new ArrayList<>();
    ExpectationChecker checker = new ExpectationChecker(pass, programs);
    BuildContext build = pass.build();
    for (Declaration declaration : symbols.labelled()) {
      if (declaration instanceof Declaration.Expect expect && !checker.isOutdated(expect)) {
        build.attempt(() -> expectations.add(checker.expectation(expect)));
      } else if (declaration instanceof Declaration.View view && !checker.isOutdated(view)) {
        build.attempt(() -> views.add(checker.view(view)));
      }
    }
    return new Rest(
        List.copyOf(pass.allSettings()), List.copyOf(expectations), views, pass.charts());
  }

  private boolean isExtendedInVain(Symbol symbol) {
    return !symbol.extensions().isEmpty() && !played.contains(symbol.name());
  }

  private void warnOfUnused() {
    for (Symbol symbol : symbols.all()) {
      if (isExtendedInVain(symbol) && !programs.isEmpty()) {
        diagnostics.add(
            Diagnostic.warning(
                    symbol.extensions().get(0).span(),
                    "this never runs, since no scenario plays `" + symbol.name() + "`")
                .note(
                    "a rule isn't played in a constant, a text, `odds`, `average`, or a choice's `by` or `where`"));
      }
      Declaration declaration = symbol.declaration();
      boolean matters =
          symbol.isSetting()
              || declaration instanceof Declaration.Rule
              || declaration instanceof Declaration.Modifiers;
      if (matters && symbol.isOwn() && !reached.contains(symbol.name()) && !programs.isEmpty()) {
        diagnostics.add(
            Diagnostic.warning(
                symbol.span(), "`" + symbol.name() + "` is unused: no scenario depends on it"));
      }
    }
  }
}
