package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Definition;
import oddsmith.experiments.game.Game;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.render.text.Csv;
import org.jspecify.annotations.Nullable;

/** What {@code list PACK --rules} prints: the names that an overlay can extend or use. */
public final class DefinitionsPrintout implements Printout {
  private final Game game;
  private final List<Definition> definitions;

  public DefinitionsPrintout(Game game) {
    this.game = game;
    definitions = game.book().definitions();
  }

  @Override
  public Document document() {
    DocumentBuilder page = Document.titled(game.outline().title());
    page.paragraph(
        "`extend rule NAME { ... }` runs after any rule, chart, table or modifiers here, and sees its arguments and `result`.");
    Map<String, List<String>> byFile = new LinkedHashMap<>();
    definitions.forEach(
        one ->
            byFile
                .computeIfAbsent(one.span().file().name(), file -> new ArrayList<>())
                .addAll(lines(one)));
    byFile.forEach((file, lines) -> page.section(file).verbatim(lines));
    return page.build();
  }

  private static List<String> lines(Definition definition) {
    List<String> lines = new ArrayList<>();
    if (!definition.comment().isEmpty()) {
      lines.add("# " + definition.comment());
    }
    lines.add(written(definition));
    for (Chart.Row row : rowsOf(definition)) {
      String label = row.label().isEmpty() ? "" : " \"" + row.label() + "\"";
      lines.add("    " + row.head() + label + " -> " + row.result().replaceAll("\\s+", " "));
    }
    return lines;
  }

  private static List<Chart.Row> rowsOf(Definition definition) {
    Chart chart = definition.chart();
    return chart == null ? List.of() : chart.rows();
  }

  private static String written(Definition definition) {
    String parts = String.join(", ", definition.parts());
    Chart chart = definition.chart();
    return definition.keyword()
        + " "
        + definition.name()
        + switch (definition.keyword()) {
          case "enum", "record" -> " { " + parts + " }";
          case "state", "const" -> ": " + definition.type();
          default ->
              "("
                  + parts
                  + ")"
                  + (definition.type().isEmpty() ? "" : " -> " + definition.type())
                  + (chart == null ? "" : " on " + chart.dice());
        };
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = Csv.headed("kind,name,parts,type,comment,file,line");
    for (Definition one : definitions) {
      rows.add(
          List.of(
              one.keyword(),
              one.name(),
              String.join(", ", one.parts()),
              one.type(),
              one.comment(),
              one.span().file().name(),
              one.span().line()));
    }
    return rows;
  }

  @Override
  public Record json() {
    return new DefinitionsJson(
        new Header(game.hash()),
        game.name(),
        definitions.stream().map(DefinitionJson::of).toList());
  }

  private record DefinitionsJson(Header header, String name, List<DefinitionJson> definitions) {}

  private record ChartRowJson(String rolls, String label, String result) {}

  private record DefinitionJson(
      String kind,
      String name,
      List<String> parts,
      String type,
      @Nullable List<ChartRowJson> rows,
      String comment,
      String file,
      int line) {
    static DefinitionJson of(Definition one) {
      return new DefinitionJson(
          one.keyword(),
          one.name(),
          one.parts(),
          one.type(),
          JsonParts.unlessEmpty(
              rowsOf(one).stream()
                  .map(row -> new ChartRowJson(row.head(), row.label(), row.result()))
                  .toList()),
          one.comment(),
          one.span().file().name(),
          one.span().line());
    }
  }
}
