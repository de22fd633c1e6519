package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.program.Setting;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Type;

/** Writes a setting's declaration again, with another default and all else as it was. */
final class SettingDeclarations {
  private final SymbolTable symbols;

  SettingDeclarations(Rulebook book) {
    symbols = new SymbolTable(book.pack(), new Diagnostics());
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

  /** The {@code change} for an input of this scenario. */
  String input(String scenario, Setting setting) {
    return ((Declaration.Scenario) symbol(scenario).declaration())
        .body().statements().stream()
            .flatMap(
                one ->
                    one instanceof Statement.Input input
                        ? Stream.of(input.param())
                        : Stream.empty())
            .filter(input -> input.name().text().equals(setting.name()))
            .map(input -> "change input " + scenario + "." + param(input, setting))
            .findFirst()
            .orElseThrow();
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
        + (setting.leeway() == null ? "" : " give or take " + setting.leeway())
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
