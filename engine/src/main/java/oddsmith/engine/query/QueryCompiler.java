package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Question;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Parser;

/** Compiles the questions that can be asked of one program's reports. */
public record QueryCompiler(SymbolTable symbols, Program program) {
  /** Reads a measure, such as {@code mean(survivors)}. */
  public Measure measure(String text) {
    return LoweringPass.run(
        symbols, Settings.NONE, pass -> measure(pass, parse("measure", text), text, false));
  }

  /** Reads a test of one trial's reports, such as {@code relics[1] >= 60 and not tied}. */
  public Condition condition(String text, Settings settings) {
    return LoweringPass.run(
        symbols, settings, pass -> compiler(pass).condition(parse("condition", text)));
  }

  /** Compiles all that is asked of a run, under the settings that the program has. */
  public Query query(QueryText text, Settings settings) {
    List<String> measures = new ArrayList<>(text.measures());
    text.unlisted().stream()
        .filter(one -> !measures.contains(one) && isAnswerable(one, settings))
        .forEach(measures::add);
    return LoweringPass.run(symbols, settings, pass -> query(pass, text, measures));
  }

  private boolean isAnswerable(String measure, Settings settings) {
    try {
      LoweringPass.run(
          symbols, settings, pass -> compiler(pass).question(parse("measure", measure), measure));
      return true;
    } catch (DiagnosticException ofAnotherPack) {
      return false;
    }
  }

  private Query query(LoweringPass pass, QueryText text, List<String> measures) {
    List<Question> questions = new ArrayList<>();
    Map<String, MeasureTerm> terms = new LinkedHashMap<>();
    boolean readsInput = false;
    for (String measure : measures) {
      MeasureCompiler compiler = compiler(pass);
      Question question = compiler.question(parse("measure", measure), measure);
      question.terms().forEach(term -> terms.putIfAbsent(term.name(), term));
      questions.add(question);
      readsInput |= compiler.readsInput();
    }
    MeasureCompiler compiler = compiler(pass);
    Condition where =
        text.where() == null ? null : compiler.condition(parse("condition", text.where()));
    compiler.refuseRounding();
    Figure by = text.by() == null ? null : compiler.figure(parse("report", text.by()));
    boolean readsSettings = readsInput || compiler.readsInput() || !pass.reached().isEmpty();
    return new Query(
        text, List.copyOf(questions), List.copyOf(terms.values()), where, by, readsSettings);
  }

  /**
   * Takes a pass at the default settings. A measure that names a param, as {@code chance(gold >=
   * target)} does, is compiled again for each run, with that run's value of the param.
   */
  Measure measure(LoweringPass pass, Expression written, String text, boolean bareAllowed) {
    Measure usual = compiler(pass).measure(written, text, bareAllowed);
    if (usual.isCompound() || (usual.kind() != Measure.Kind.CHANCE && usual.key() == null)) {
      return usual;
    }
    Set<String> named = settingsNamedIn(written);
    if (named.isEmpty()) {
      return usual;
    }
    return new Measure(
        usual.kind(),
        usual.report(),
        usual.key(),
        usual.outcomes(),
        usual.written(),
        settings ->
            LoweringPass.run(
                symbols,
                valuesOf(named, settings),
                again -> compiler(again).measure(written, text, true)),
        null);
  }

  /** The one figure that some text names, to split trials by. */
  Figure figure(LoweringPass pass, Span text) {
    return compiler(pass).figure(Parser.parseMeasure(text));
  }

  /** Those that a pass meets when it compiles nothing else. */
  private Set<String> settingsNamedIn(Expression measure) {
    return LoweringPass.run(
        symbols,
        Settings.NONE,
        pass -> {
          compiler(pass).measure(measure, "", true);
          return pass.settingsMet();
        });
  }

  private static Settings valuesOf(Set<String> named, List<Setting> settings) {
    return new Settings(
        settings.stream()
            .filter(setting -> named.contains(setting.name()))
            .map(setting -> new Settings.Change(setting.name(), setting.value().written()))
            .toList());
  }

  private MeasureCompiler compiler(LoweringPass pass) {
    return new MeasureCompiler(pass, program);
  }

  private static Expression parse(String name, String text) {
    return Parser.parseMeasure(Parser.whole(new SourceFile(name, text)));
  }
}
