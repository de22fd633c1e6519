package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Game;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.render.text.Csv;
import org.jspecify.annotations.Nullable;

/** What {@code list PACK} prints: everything that can be run or set. */
public record OutlinePrintout(Game game) implements Printout {
  private static final int LONGEST_CELL = 32;

  @Override
  public Document document() {
    Outline outline = game.outline();
    DocumentBuilder page = Document.titled(outline.title());
    outline.about().forEach(page::paragraph);
    for (Scenario scenario : outline.scenarios()) {
      page.section(
          "Scenario "
              + scenario.name()
              + (scenario.title().isEmpty() ? "" : ": " + scenario.title()));
      page.table(table("Input", scenario.inputs()));
      page.paragraph("Reports: " + String.join(", ", reports(scenario)));
    }
    if (!settings(Setting.Kind.PARAM).isEmpty()) {
      page.section("Params").table(table("Param", settings(Setting.Kind.PARAM)));
    }
    if (!settings(Setting.Kind.RULING).isEmpty()) {
      page.section("Rulings");
    }
    for (Setting ruling : settings(Setting.Kind.RULING)) {
      List<String> readings = new ArrayList<>();
      for (Type.Member reading : ((Type.EnumType) ruling.type()).members()) {
        String mark = reading.name().equals(ruling.value().written()) ? " (default)" : "";
        readings.add(
            reading.name()
                + mark
                + (reading.description().isEmpty() ? "" : ": " + reading.description()));
      }
      page.bullets(ruling.name() + ": " + description(ruling), readings);
    }
    List<String> variants = game.variants();
    return page.bullets("Members:", longEnums())
        .paragraph(variants.isEmpty() ? "" : "Variants: " + String.join(", ", variants))
        .bullets(
            "Expectations:",
            outline.expectations().stream().map(e -> e.label() + ": " + e.written()).toList())
        .bullets("Caveats:", outline.caveats())
        .build();
  }

  /** The members of each enum that the tables only name. */
  private List<String> longEnums() {
    Outline outline = game.outline();
    return Stream.concat(
            outline.scenarios().stream().flatMap(one -> one.inputs().stream()),
            settings(Setting.Kind.PARAM).stream())
        .filter(one -> one.type() instanceof Type.EnumType && takes(one).length() > LONGEST_CELL)
        .map(one -> one.type().written() + ": " + takes(one))
        .distinct()
        .toList();
  }

  private List<Setting> settings(Setting.Kind kind) {
    return game.outline().settings().stream().filter(setting -> setting.kind() == kind).toList();
  }

  private static List<String> reports(Scenario scenario) {
    return scenario.reports().stream().map(Report::nameOfAll).toList();
  }

  private static TextTable table(String heading, List<Setting> settings) {
    TextTable table = new TextTable().words(heading, "Default", "Takes", "Meaning");
    for (Setting setting : settings) {
      String takes =
          takes(setting).length() > LONGEST_CELL ? setting.type().written() : takes(setting);
      String value = setting.value().written();
      table.row(
          setting.name(),
          value.length() > LONGEST_CELL ? value.substring(0, LONGEST_CELL) + "..." : value,
          takes,
          description(setting));
    }
    return table;
  }

  private static String description(Setting setting) {
    return ((setting.assumed() ? "(assumed) " : "") + setting.description()).strip();
  }

  private static String takes(Setting setting) {
    Range range = setting.range();
    if (range != null) {
      String ends = range.low() + ".." + range.high();
      return setting.type().isScalar() ? ends : setting.type().written() + " in " + ends;
    }
    return setting.type() instanceof Type.EnumType type
        ? String.join(", ", type.names())
        : setting.type().written();
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = Csv.headed("kind,scenario,name,default,takes,assumed,description");
    for (Scenario scenario : game.outline().scenarios()) {
      rows.add(List.of("scenario", scenario.name(), scenario.name(), "", "", "", scenario.title()));
      scenario.inputs().forEach(input -> rows.add(row(scenario.name(), input)));
      for (Report report : scenario.reports()) {
        rows.add(
            List.of(
                "report",
                scenario.name(),
                report.name(),
                "",
                report.type().written(),
                "",
                report.label()));
      }
    }
    game.outline().settings().forEach(setting -> rows.add(row("", setting)));
    game.variants().forEach(name -> rows.add(List.of("variant", "", name, "", "", "", "")));
    return rows;
  }

  private static List<Object> row(String scenario, Setting setting) {
    return List.of(
        setting.kind().name().toLowerCase(Locale.ROOT),
        scenario,
        setting.name(),
        setting.value().written(),
        takes(setting),
        setting.assumed(),
        setting.description());
  }

  @Override
  public Record json() {
    Outline outline = game.outline();
    return new OutlineJson(
        new Header(game.hash()),
        game.name(),
        outline.title(),
        outline.scenarios().stream()
            .map(one -> new ScenarioJson(one.name(), one.title(), json(one.inputs()), reports(one)))
            .toList(),
        json(settings(Setting.Kind.PARAM)),
        json(settings(Setting.Kind.RULING)),
        game.variants(),
        outline.expectations().stream().map(Expectation::label).toList(),
        JsonParts.unlessEmpty(outline.caveats()));
  }

  private record OutlineJson(
      Header header,
      String name,
      String title,
      List<ScenarioJson> scenarios,
      List<Object> params,
      List<Object> rulings,
      List<String> variants,
      List<String> expectations,
      @Nullable List<String> caveats) {}

  private record ScenarioJson(
      String name, String title, List<Object> inputs, List<String> reports) {}

  /** Maps, since no record can have a component called {@code default}. */
  private static List<Object> json(List<Setting> settings) {
    List<Object> all = new ArrayList<>();
    for (Setting setting : settings) {
      Map<String, Object> json = new LinkedHashMap<>();
      json.put("name", setting.name());
      json.put("type", setting.type().written());
      json.put("default", setting.value().plain());
      if (setting.range() != null) {
        json.put("range", List.of(setting.range().low(), setting.range().high()));
      }
      if (setting.type() instanceof Type.EnumType type) {
        json.put("choices", type.names());
      }
      json.put("assumed", setting.assumed());
      json.put("description", setting.description());
      all.add(json);
    }
    return all;
  }
}
