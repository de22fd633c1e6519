package oddsmith.engine.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Definition;
import oddsmith.engine.program.Outline;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.types.Type;

/** Describes a pack's declarations, with the types that it leaves to be inferred. */
final class Definitions {
  private Definitions() {}

  static List<Definition> of(LoweringPass pass, Outline outline) {
    Map<String, Chart> charts = new HashMap<>();
    outline.charts().forEach(chart -> charts.put(chart.name(), chart));
    List<Definition> all = new ArrayList<>();
    for (Symbol symbol : pass.symbols().all()) {
      if (symbol.isSetting() || symbol.isScenario()) {
        continue;
      }
      Declaration declaration = symbol.declaration();
      Chart chart = charts.get(symbol.name());
      // A chart that is only read needn't have a row for every roll.
      boolean at = chart != null && chart.rolled().equals(Type.INT);
      String type =
          symbol.isType()
              ? ""
              : pass.build()
                  .attemptValue(() -> pass.typeOf(symbol, at))
                  .flatMap(found -> found)
                  .map(Type::written)
                  .orElse("");
      all.add(
          new Definition(
              declaration.keyword(),
              symbol.name(),
              parts(declaration),
              type,
              chart,
              commentAbove(symbol.span()),
              symbol.span()));
    }
    return List.copyOf(all);
  }

  private static List<String> parts(Declaration declaration) {
    List<Declaration.Parameter> typed =
        declaration instanceof Declaration.Callable callable
            ? callable.parameters()
            : declaration instanceof Declaration.Struct record ? record.fields() : List.of();
    return Stream.concat(
            typed.stream()
                .map(
                    one ->
                        (one.ref() ? "ref " : "") + one.name() + ": " + one.type().span().text()),
            declaration.members().stream().map(member -> member.name().text()))
        .toList();
  }

  private static String commentAbove(Span name) {
    Deque<String> lines = new ArrayDeque<>();
    for (int line = name.line() - 1;
        line >= 1 && name.file().line(line).text().startsWith("#");
        line--) {
      lines.push(name.file().line(line).text().substring(1).strip());
    }
    return String.join(" ", lines);
  }
}
