package oddsmith.importer.sheet;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.importer.sheet.GridBuilder.Content;
import oddsmith.importer.sheet.GridBuilder.Place;
import org.jsoup.Jsoup;

/** Reads the roll tables that Foundry VTT exports: one, a list of them, or one on each line. */
final class JsonTables {
  private static final Pattern START = Pattern.compile("[\\s\\[]*+\\{\\s*+\"");

  /** A link, such as {@code @UUID[Actor.x1]{Ogre}}, and a roll, such as {@code [[/r 2d6]]}. */
  private static final Pattern ENRICHED =
      Pattern.compile(
          "@\\w{1,20}\\[[^]]{0,200}]\\{([^}]{0,200})}|\\[\\[(?:/\\w+ )?([^]]{0,200})]]");

  /** The fence or the comment that it may have been pasted with. */
  private static final Pattern WRAPPING = Pattern.compile("(?m)^(?:```|//|#).*");

  private JsonTables() {}

  static boolean areIn(SourceFile file) {
    return START.matcher(bare(file)).lookingAt();
  }

  private static String bare(SourceFile file) {
    return WRAPPING.matcher(file.text()).replaceAll("");
  }

  static List<CellGrid> of(SourceFile file) {
    List<JsonNode> tables = new ArrayList<>();
    try (MappingIterator<JsonNode> values =
        new ObjectMapper().readerFor(JsonNode.class).readValues(bare(file))) {
      values.readAll().stream()
          .filter(table -> table.path("results").isArray())
          .forEach(tables::add);
    } catch (IOException broken) {
      JsonLocation at = broken instanceof JsonProcessingException json ? json.getLocation() : null;
      int line = at == null ? 1 : Math.max(1, Math.min(at.getLineNr(), file.lineCount()));
      throw new DiagnosticException(
          file.line(line), "this JSON is damaged or cut short", "export the table again");
    }
    if (tables.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`"
                      + file.name()
                      + "` is JSON, but not a roll table of Foundry's, which has `results`")
              .help("save the chart as CSV, or paste its rows"));
    } else if (tables.stream().mapToInt(table -> table.path("results").size()).sum()
        > Limits.CHART_FILE_ROWS) {
      throw CellGrid.tooLong(file.name());
    }
    return tables.stream().map(table -> grid(table, file.name())).toList();
  }

  /** Foundry rolls against the ranges, and uses the weights only to make those. */
  private static CellGrid grid(JsonNode table, String file) {
    JsonNode results = table.path("results");
    boolean ranged = !results.findValues("range").isEmpty();
    GridBuilder grid = new GridBuilder(file);
    grid.put(new Place(1, 0), Content.of(table.path("name").asText("")));
    grid.put(
        new Place(2, 0), Content.of(ranged ? formula(table.path("formula").asText("")) : "Weight"));
    grid.put(new Place(2, 1), Content.of("Result"));
    int row = 2;
    for (JsonNode result : results) {
      String low = result.at("/range/0").asText("?");
      String high = result.at("/range/1").asText(low);
      String rolls = low.equals(high) ? low : low + " to " + high;
      grid.put(new Place(++row, 0), Content.of(ranged ? rolls : result.path("weight").asText("1")));
      grid.put(new Place(row, 1), Content.of(label(result)));
    }
    return grid.build("");
  }

  /** Its d66 has 66 sides, its {@code r} rerolls once, and its {@code x} explodes. */
  private static String formula(String formula) {
    return "Roll "
        + formula
            .toLowerCase(Locale.ROOT)
            .replaceAll("d(666?)(?!\\d)", "d($1)")
            .replaceAll("(?<=\\d)r(?=\\d)", "ro")
            .replaceAll("(?<=\\d)rr(?=\\d)", "r")
            .replaceAll("(?<=\\d)xo?\\d*", " exploding")
            .replaceAll("@[\\w.]+", "bonus");
  }

  /** The key has changed from one version to the next. */
  private static String label(JsonNode result) {
    return Stream.of("name", "text", "description")
        .map(key -> Jsoup.parse(result.path(key).asText("")).text())
        .map(text -> ENRICHED.matcher(text).replaceAll("$1$2"))
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("");
  }
}
