package oddsmith.engine.compile;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.Typeset;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the scenario and the settings that a user typed, and words the error for a wrong one.
 */
record UserNameLookup(SymbolTable symbols, Outline outline) {
  Scenario scenario(@Nullable String typed) {
    String name = typed == null ? null : Typeset.composed(typed);
    List<Scenario> scenarios = outline.scenarios();
    List<String> known = scenarios.stream().map(Scenario::name).toList();
    if (name == null ? scenarios.size() == 1 : known.contains(name)) {
      return scenarios.get(name == null ? 0 : known.indexOf(name));
    }
    String pack = "`" + symbols.pack().name() + "`";
    if (scenarios.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(pack + " has no scenario to run")
              .help("add one, such as `scenario attack { report hit = d6 >= 4 }`"));
    }
    throw new DiagnosticException(
        name == null
            ? Diagnostic.error(pack + " has more than one scenario")
                .help("name one of " + Spelling.list(known, "or"))
            : Diagnostic.error(pack + " has no scenario `" + name + "`")
                .suggestOrList(name, known));
  }

  /** Each must be an input of this program, or a param or ruling. */
  void requireKnown(Settings settings, Program program) {
    Diagnostics diagnostics = new Diagnostics();
    settings.changes().forEach(change -> requireKnown(change, program, diagnostics));
    diagnostics.throwIfAnyErrors();
  }

  /** Each must be an input of any scenario, or a param or ruling. */
  void requireKnown(Settings settings) {
    List<String> known =
        Stream.concat(
                outline.settings().stream(),
                outline.scenarios().stream().flatMap(scenario -> scenario.inputs().stream()))
            .map(Setting::name)
            .distinct()
            .toList();
    for (Settings.Change change : settings.changes()) {
      if (!known.contains(change.name())) {
        throw new DiagnosticException(
            Diagnostic.error("there is no input, param or ruling `" + change.name() + "`")
                .suggestOrList(change.name(), known));
      }
    }
  }

  private void requireKnown(Settings.Change change, Program program, Diagnostics diagnostics) {
    String name = change.name();
    List<String> known = program.settings().stream().map(Setting::name).toList();
    if (known.contains(name)) {
      return;
    }
    Diagnostic error =
        Diagnostic.error(
            "`" + program.scenario() + "` has no input, param or ruling `" + name + "`");
    List<String> owners =
        outline.scenarios().stream()
            .filter(
                other ->
                    other.inputs().stream()
                        .anyMatch(
                            input ->
                                input.name().equals(name) && input.kind() == Setting.Kind.INPUT))
            .map(other -> "`" + other.name() + "`")
            .toList();
    Optional<String> qualified =
        known.stream().filter(each -> each.endsWith("." + name)).findFirst();
    Symbol symbol = symbols.find(name);
    if (program.lineup().isEmpty() && Players.isSetting(name) && owners.isEmpty()) {
      error = error.note(Players.NEEDS_A_CHOICE);
    } else if (!owners.isEmpty()) {
      error = error.note("it is an input of " + Spelling.list(owners, "and"));
    } else if (symbol != null) {
      error =
          error.note(
              "`" + name + "` is " + symbol.declaration().described() + ", which can't be set");
    }
    diagnostics.add(
        qualified.isPresent()
            ? error.help("did you mean '" + qualified.get() + "'?")
            : error.suggestOrList(name, known));
  }
}
