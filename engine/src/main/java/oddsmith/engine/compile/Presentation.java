package oddsmith.engine.compile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.View;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;

/**
 * Orders a pack's caveats, views and scenarios for display, and picks the caveats that apply to a
 * scenario.
 */
final class Presentation {
  private final SymbolTable symbols;
  private final List<ParsedFile> files = new ArrayList<>();

  Presentation(SymbolTable symbols) {
    this.symbols = symbols;
    symbols.pack().layers().stream()
        .filter(layer -> layer.library().isEmpty() && !layer.overlay())
        .forEach(layer -> files.addAll(layer.files()));
  }

  /** Those of the file with the title come first. */
  List<String> caveats() {
    return caveats(file -> true);
  }

  /** The caveats of a scenario: all but those of the files that it has nothing to do with. */
  List<String> caveats(String scenario, Set<String> reached) {
    return caveats(file -> concerns(file, scenario, reached));
  }

  private List<String> caveats(Predicate<ParsedFile> wanted) {
    List<Name> caveats = new ArrayList<>();
    for (Declaration one : symbols.labelled()) {
      if (one.keyword().equals("caveat")
          && fileOf(one.name().span()).map(wanted::test).orElse(true)) {
        caveats.add(one.name());
      }
    }
    caveats.sort(Comparator.comparing(caveat -> !isBesideTitle(caveat.span())));
    return caveats.stream().map(Name::text).toList();
  }

  private boolean isBesideTitle(Span span) {
    return fileOf(span).filter(Presentation::hasTitle).isPresent();
  }

  /** The views of the file with the title come first. */
  List<View> views(List<View> written) {
    List<View> views = new ArrayList<>(written);
    views.sort(Comparator.comparing(view -> !isBesideTitle(view.span())));
    return List.copyOf(views);
  }

  /** The sections of the file with the title come first. */
  List<Declaration.Section> sections() {
    return symbols.labelled().stream()
        .filter(Declaration.Section.class::isInstance)
        .map(Declaration.Section.class::cast)
        .sorted(Comparator.comparing(section -> !beganBesideTitle(section)))
        .toList();
  }

  /** By its heading, so that one that an overlay changes keeps its place. */
  private boolean beganBesideTitle(Declaration.Section section) {
    return files.stream()
        .filter(Presentation::hasTitle)
        .flatMap(file -> file.declarations().stream())
        .anyMatch(
            one ->
                one instanceof Declaration.Section
                    && one.name().text().equals(section.name().text()));
  }

  /** In the order of their first views, and then the others as written. */
  static List<Scenario> scenarios(List<Scenario> written, List<View> views) {
    List<String> viewed = views.stream().map(View::scenario).toList();
    List<Scenario> scenarios = new ArrayList<>(written);
    scenarios.sort(
        Comparator.comparingInt(
            one -> viewed.contains(one.name()) ? viewed.indexOf(one.name()) : viewed.size()));
    return List.copyOf(scenarios);
  }

  /** Empty for an overlay's. */
  private Optional<ParsedFile> fileOf(Span span) {
    return files.stream().filter(file -> file.source().equals(span.file())).findFirst();
  }

  private static boolean hasTitle(ParsedFile file) {
    return file.declarations().stream().anyMatch(one -> one.keyword().equals("title"));
  }

  private static boolean concerns(ParsedFile file, String scenario, Set<String> reached) {
    List<String> declared =
        file.declarations().stream()
            .filter(one -> !one.isLabelled())
            .map(one -> one.name().text())
            .toList();
    return hasTitle(file)
        || declared.isEmpty()
        || declared.contains(scenario)
        || declared.stream().anyMatch(reached::contains);
  }

  /** The pack's own title, or else its name in words. */
  String title() {
    return texts("title").stream()
        .findFirst()
        .orElse(Spelling.inWords(symbols.pack().name().replace('-', ' ')));
  }

  List<String> about() {
    return texts("about");
  }

  private List<String> texts(String keyword) {
    return symbols.labelled().stream()
        .filter(each -> each.keyword().equals(keyword))
        .map(each -> each.name().text())
        .toList();
  }
}
