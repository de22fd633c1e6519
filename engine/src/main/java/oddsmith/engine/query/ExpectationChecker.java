package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.SettingValues;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Checks the {@code expect}s and {@code view}s of a pack against its scenarios. */
public final class ExpectationChecker {
  private static final int MOST_AXES = 2;

  private final LoweringPass pass;
  private final SymbolTable symbols;
  private final CompileBudget budget;
  private final Diagnostics diagnostics;
  private final Map<String, Program> programs;

  /** Takes the programs of the scenarios that had no errors, at their defaults. */
  public ExpectationChecker(LoweringPass pass, Map<String, Program> programs) {
    this.pass = pass;
    this.symbols = pass.symbols();
    this.budget = pass.build().budget();
    this.diagnostics = pass.build().diagnostics();
    this.programs = programs;
  }

  /** Whether it is about something that the pack added, and that an overlay has put aside. */
  public boolean isOutdated(Declaration.Expect expect) {
    return isOutdated(expect.subject(), Stream.of(expect.measure().span()));
  }

  public boolean isOutdated(Declaration.View view) {
    return isOutdated(
        view.subject(),
        Stream.concat(
            view.measures().stream().map(Expression::span),
            view.axes().stream().map(axis -> axis.setting().span())));
  }

  private boolean isOutdated(Declaration.Subject subject, Stream<Span> asked) {
    Program program = programs.get(subject.scenario().text());
    Predicate<String> exists =
        word ->
            program == null
                || symbols.find(word) != null
                || program.reports().stream().anyMatch(report -> report.name().equals(word));
    return Stream.of(
            Stream.of(subject.scenario().span()),
            subject.settings().stream().map(Declaration.Given::target),
            asked)
        .flatMap(parts -> parts)
        .anyMatch(part -> symbols.added().isOutdated(part, exists));
  }

  public Expectation expectation(Declaration.Expect expect) {
    Program program = program(expect.subject().scenario());
    Measure measure =
        new QueryCompiler(symbols, program)
            .measure(pass, expect.measure(), expect.measure().span().text(), false);

    if (measure.isChance(program.reports())
        && Stream.of(expect.low(), expect.high())
            .anyMatch(bound -> bound != null && bound.compareTo(BigFraction.ONE) > 0)) {
      diagnostics.add(
          Diagnostic.warning(expect.test(), "this is a chance, which is never above 1")
              .help("write a percentage with its sign, as in `30%`"));
    }
    return new Expectation(
        expect.name().text(),
        program.scenario(),
        settings(expect.subject(), program),
        measure,
        expect.low(),
        expect.high(),
        expect.test().text(),
        expect.name().span());
  }

  public View view(Declaration.View view) {
    Program program = program(view.subject().scenario());
    List<Measure> measures =
        view.measures().stream()
            .map(
                each ->
                    new QueryCompiler(symbols, program)
                        .measure(pass, each, each.span().text(), true))
            .toList();
    if (view.axes().size() > MOST_AXES) {
      throw new DiagnosticException(
          view.axes().get(MOST_AXES).setting().span(),
          "a view can go by at most two settings",
          "make a second view");
    }
    Scope.requireDistinct(
        view.axes().stream().map(Declaration.Axis::setting).toList(), diagnostics);
    List<View.Axis> axes = new ArrayList<>();
    View.Split split = null;
    for (Declaration.Axis axis : view.axes()) {
      if (!isReport(axis.setting(), program)) {
        axes.add(axis(axis, program));
      } else if (split == null) {
        split = split(axis, axes.size(), program);
      } else {
        throw new DiagnosticException(
            axis.setting().span(),
            "a view can go by only one report",
            "put the other in the measure, as in `mean(a given b > 0)`");
      }
    }
    axes.forEach(axis -> budget.steps(axis.values().size(), view.name().span()));
    if (axes.stream().mapToLong(axis -> axis.values().size()).reduce(1, (a, b) -> a * b)
        > Limits.VIEW_POINTS) {
      throw tooManyPoints(view.name().span());
    }
    return new View(
        view.name().text(),
        program.scenario(),
        settings(view.subject(), program),
        measures,
        List.copyOf(axes),
        split,
        style(view.style(), measures, program),
        view.name().span());
  }

  /** A setting comes before a report of the same name. */
  private static boolean isReport(Name axis, Program program) {
    String name = new Settings.Change(axis.text(), "").name();
    return Setting.changedBy(axis.text(), program.settings()).isEmpty()
        && program.reports().stream().anyMatch(report -> report.name().equals(name));
  }

  private View.Split split(Declaration.Axis axis, int place, Program program) {
    if (axis.values() != null) {
      throw new DiagnosticException(
          axis.values().span(),
          "a view goes by all the values that a report takes",
          "to leave some out, add `given` to the measure");
    }
    return new View.Split(
        new QueryCompiler(symbols, program).figure(pass, axis.setting().span()), place);
  }

  private static View.Style style(@Nullable Name word, List<Measure> measures, Program program) {
    if (word == null) {
      return View.Style.AUTOMATIC;
    }
    List<String> words =
        Stream.of(View.Style.values())
            .skip(1)
            .map(style -> style.name().toLowerCase(Locale.ROOT))
            .toList();
    if (!words.contains(word.text())) {
      throw new DiagnosticException(
          Diagnostic.error(word.span(), "a view can't be shown as `" + word + "`")
              .suggestOrList(word.text(), words));
    }
    View.Style style = View.Style.valueOf(word.text().toUpperCase(Locale.ROOT));
    for (Measure measure : measures) {
      boolean spread =
          measure.kind() == Measure.Kind.DISTRIBUTION
              && program.reports().stream()
                  .anyMatch(r -> r.name().equals(measure.report()) && r.type().equals(Type.INT));
      if (style == View.Style.BANDS && !spread) {
        throw new DiagnosticException(
            word.span(),
            "`bands` shows the spread of a number, which `" + measure.written() + "` doesn't give",
            "name a report that is a number, with no `mean(...)` or the like round it");
      }
    }
    return style;
  }

  private View.Axis axis(Declaration.Axis axis, Program program) {
    Name name = axis.setting();
    Setting setting = setting(name.text(), name.span(), program);
    if (!setting.name().equals(name.text())) {
      throw new DiagnosticException(
          name.span(),
          "a view can't go by one entry of `" + setting.name() + "`",
          "give that entry a param of its own");
    }
    Expression written = axis.values();
    Lowerer lowerer = pass.newLowerer(program.scenario());
    List<Datum> values = new ArrayList<>();
    if (written == null) {
      if (setting.choiceCount() == 0) {
        throw new DiagnosticException(
            name.span(),
            "`" + name + "` has no range of values to go through",
            "give it some, as in `by " + name + " in 1..6`");
      }
      if (setting.choiceCount() > Limits.VIEW_POINTS) {
        throw tooManyPoints(name.span());
      }
      return new View.Axis(setting, setting.choices());
    }
    for (Expression choice :
        written instanceof Expression.Tuple several ? several.items() : List.of(written)) {
      if (choice instanceof Expression.RangeLiteral range && setting.type().isScalar()) {
        Range ends =
            new Range(
                lowerer.constant(range.low(), setting.type(), "a range").scalar(),
                lowerer.constant(range.high(), setting.type(), "a range").scalar());
        if (ends.size() == 0 || ends.size() > Limits.VIEW_POINTS) {
          throw ends.size() == 0
              ? new DiagnosticException(choice.span(), "this range is empty")
              : tooManyPoints(choice.span());
        }
        IntStream.rangeClosed(ends.low(), ends.high())
            .forEach(value -> values.add(new Datum(setting.type(), value)));
      } else {
        values.add(
            setting.kind() == Setting.Kind.PLAY && setting.type().equals(Play.TYPE)
                ? SettingValues.play(choice.span()).datum()
                : lowerer.constant(choice, setting.type(), "a setting"));
      }
      if (values.size() > Limits.VIEW_POINTS) {
        throw tooManyPoints(written.span());
      }
    }
    values.forEach(value -> SettingValues.requireInRange(setting, value, written.span()));
    return new View.Axis(setting, values.stream().distinct().toList());
  }

  private static DiagnosticException tooManyPoints(Span span) {
    return new DiagnosticException(
        span,
        "this view has more points than the limit of " + Spelling.number(Limits.VIEW_POINTS),
        "choose some values, as in `by models in (10, 20, 40)`");
  }

  private Settings settings(Declaration.Subject subject, Program program) {
    Settings settings = Settings.NONE;
    for (Declaration.Given given : subject.settings()) {
      Settings.Change change = new Settings.Change(given.target().text(), given.value().text());
      Setting setting = setting(change.name(), given.target(), program);
      // A table's size may depend on the other settings, so only a run can check it.
      if (setting.type().isScalar()) {
        Datum value =
            SettingValues.apply(
                setting,
                setting.value(),
                given.target(),
                given.value(),
                pass.newLowerer(program.scenario()));
        if (subject.settings().size() == 1) {
          SettingValues.requireInRange(setting, value, given.value());
        }
      }
      settings = settings.with(change.target(), change.value());
    }
    return settings;
  }

  private Setting setting(String target, Span span, Program program) {
    Optional<Setting> found = Setting.changedBy(target, program.settings());
    if (found.isPresent()) {
      return found.get();
    }
    String name = new Settings.Change(target, "").name();
    Diagnostic error =
        Diagnostic.error(
            span, "`" + program.scenario() + "` has no input, param or ruling `" + name + "`");
    throw symbols.unknown(
        name,
        Players.isSetting(name)
            ? error.note(Players.NEEDS_A_CHOICE)
            : error.suggestOrList(name, program.settings().stream().map(Setting::name).toList()));
  }

  private Program program(Name scenario) {
    Program program = programs.get(scenario.text());
    if (program != null) {
      return program;
    }
    List<String> scenarios = symbols.namesOf(Symbol::isScenario);
    throw scenarios.contains(scenario.text())
        ? new AlreadyReported()
        : symbols.unknown(
            scenario.text(),
            Diagnostic.error(scenario.span(), "there is no scenario `" + scenario + "`")
                .suggestOrList(scenario.text(), scenarios));
  }
}
