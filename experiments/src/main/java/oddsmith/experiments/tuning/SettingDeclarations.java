package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Setting;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Type;

/** Writes a setting's declaration again, with another default and all else as it was. */
final class SettingDeclarations {
  private final ParsedPack pack;
  private final SymbolTable symbols;

  SettingDeclarations(Rulebook book) {
    pack = book.pack();
    symbols = new SymbolTable(pack, new Diagnostics());
  }

  /** The {@code change} for a param or a ruling. */
  String setting(Setting setting) {
    String start = "change " + (setting.assumed() ? "assume " : "");
    if (!(symbol(setting.name()).declaration() instanceof Declaration.Ruling ruling)) {
      return start
          + "param "
          + param((Declaration.Param) symbol(setting.name()).declaration(), setting);
    }
    List<Declaration.Member> readings = new ArrayList<>(ruling.readings());
    readings.add(0, readings.remove(setting.value().scalar()));
    StringBuilder text =
        new StringBuilder(start + "ruling " + setting.name() + quoted(ruling.question()) + " {\n");
    readings.forEach(one -> text.append("  " + one.name().text() + quoted(one.text()) + "\n"));
    return text + "}";
  }

  /** An input can't be changed alone, so this is the whole scenario, with what extends it. */
  String scenario(String name, List<Setting> inputs) {
    Declaration.Scenario scenario = (Declaration.Scenario) symbol(name).declaration();
    List<Statement> statements = new ArrayList<>(scenario.body().statements());
    statements.sort(Comparator.comparingInt(one -> -one.span().start()));
    StringBuilder all =
        new StringBuilder("change scenario " + name + quoted(scenario.title()) + " {");
    for (Span body : bodies(scenario)) {
      StringBuilder text = new StringBuilder(body.text());
      for (Statement statement : statements) {
        if (statement instanceof Statement.Input input && holds(body, input.span())) {
          inputs.stream()
              .filter(one -> one.name().equals(input.param().name().text()))
              .forEach(
                  one ->
                      text.replace(
                          input.span().start() - body.start(),
                          input.span().end() - body.start(),
                          "input " + param(input.param(), one)));
        }
      }
      all.append(text.substring(1, text.length() - 1).stripTrailing()).append('\n');
    }
    return all + "}";
  }

  /** The braces and contents of a scenario, and then of each extension that is part of it. */
  private List<Span> bodies(Declaration.Scenario scenario) {
    List<Span> bodies = new ArrayList<>(List.of(scenario.body().span()));
    pack.layers().stream()
        .flatMap(layer -> layer.files().stream())
        .flatMap(file -> file.declarations().stream())
        .forEach(
            one -> {
              if (one instanceof Declaration.Extend extend
                  && extend.addition() instanceof Declaration.Scenario more
                  && scenario.body().statements().stream()
                      .anyMatch(statement -> holds(more.body().span(), statement.span()))) {
                bodies.add(more.body().span());
              }
            });
    return bodies;
  }

  private static boolean holds(Span outer, Span inner) {
    return outer.file().equals(inner.file())
        && outer.start() <= inner.start()
        && inner.end() <= outer.end();
  }

  private static String param(Declaration.Param param, Setting setting) {
    String type = param.type() != null ? param.type().span().text() : setting.type().written();
    boolean evident =
        param.type() == null
            && (setting.type().equals(Type.INT) || setting.type().equals(Type.BOOL));
    return setting.name()
        + (evident ? "" : ": " + type)
        + " = "
        + setting.value().written()
        + (param.range() == null ? "" : " in " + param.range().span().text())
        + quoted(param.text());
  }

  private static String quoted(String text) {
    return text.isEmpty()
        ? ""
        : " \"" + text.replaceAll("[\\\\" + Typeset.QUOTES + "]", "\\\\$0") + "\"";
  }

  private Symbol symbol(String name) {
    return Objects.requireNonNull(symbols.find(name));
  }
}
