package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.HandoutText;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.View;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Words;

/** Checks what a pack says to its players, and puts it in order. */
public final class HandoutCompiler {
  private final LoweringPass pass;
  private final SymbolTable symbols;
  private final Glossary glossary;
  private final WordFiller filler;
  private final List<Declaration.Section> sections;
  private final Map<String, View> views = new HashMap<>();
  private final Map<String, Chart> charts = new HashMap<>();
  private final WordFaults faults;

  private HandoutCompiler(
      LoweringPass pass, Outline outline, List<Declaration.Section> sections, boolean loading) {
    this.pass = pass;
    this.sections = sections;
    symbols = pass.symbols();
    faults = new WordFaults(pass, loading);
    glossary = LabelCompiler.glossary(pass, outline, faults);
    filler = WordFiller.ofPack(pass, glossary);
    outline.views().forEach(view -> views.put(Typeset.plain(view.title()), view));
  }

  /** Finds the errors in all the words, whether or not the default settings print them. */
  public static void check(LoweringPass pass, Outline outline, List<Declaration.Section> sections) {
    new HandoutCompiler(pass, outline, sections, true).check();
  }

  /** Takes the sections in the order to print them, and the charts under the pass's settings. */
  public static HandoutText text(
      LoweringPass pass, Outline outline, List<Declaration.Section> sections, List<Chart> charts) {
    return new HandoutCompiler(pass, outline, sections, false).text(charts);
  }

  private void check() {
    omitted();
    for (Declaration.Section section : sections) {
      boolean printed = isPrinted(section);
      for (Declaration.Part part : section.parts()) {
        if (part instanceof Declaration.Print print) {
          faults.attempt(print.subject().span(), () -> subject(print));
        }
        filler.check(part.words(), printed, faults);
      }
    }
    for (Symbol symbol : symbols.all()) {
      List<Words> written = ListingWriter.wordsOf(symbol);
      if (!written.isEmpty()) {
        WordFiller inside = WordFiller.within(pass, glossary, symbol, Map.of());
        written.forEach(words -> inside.check(words, true, faults));
      }
    }
  }

  private boolean isPrinted(Declaration.Section section) {
    Expression condition = section.condition();
    return condition == null
        || faults.attempt(condition.span(), () -> filler.holds(condition)).orElse(false);
  }

  /** The title or name of what it prints. */
  private String subject(Declaration.Print print) {
    Name favour = print.words().favour();
    if (favour != null && !print.isView()) {
      throw new DiagnosticException(
          favour.span(), "only a view is a gain or a loss as a whole", "mark each row instead");
    }
    return print.isView() ? view(print.subject()).title() : listable(print.subject()).name();
  }

  private View view(Name title) {
    View view = views.get(Typeset.plain(title.text()));
    if (view == null) {
      throw new DiagnosticException(
          Diagnostic.error(title.span(), "there is no view `" + title + "` to print")
              .suggest(title.text(), views.keySet()));
    }
    return view;
  }

  private Symbol listable(Name name) {
    Symbol symbol = symbols.find(name.text());
    if (symbol == null || !ListingWriter.canList(symbol)) {
      throw new DiagnosticException(
          Diagnostic.error(name.span(), "there is no chart, table or modifiers `" + name + "`")
              .suggest(name.text(), symbols.namesOf(ListingWriter::canList)));
    }
    return symbol;
  }

  private Set<String> omitted() {
    Set<String> names = new HashSet<>();
    for (Declaration declaration : symbols.labelled()) {
      if (declaration instanceof Declaration.Omit omit) {
        for (Name name : omit.names()) {
          Symbol symbol = symbols.find(name.text());
          if (symbol == null || !(symbol.isSetting() || faults.inOverlay(symbol.span()))) {
            faults.attempt(name.span(), () -> listable(name));
          }
          // An overlay's own chart is not the one that the pack left out.
          if (symbol != null
              && (!symbol.isChart()
                  || faults.inOverlay(name.span())
                  || !faults.inOverlay(symbol.span()))) {
            names.add(name.text());
          }
        }
      }
    }
    return names;
  }

  private HandoutText text(List<Chart> standing) {
    standing.forEach(chart -> charts.put(chart.name(), chart));
    Set<String> omitted = omitted();
    Set<String> listed = new HashSet<>(omitted);
    Set<String> placed = new HashSet<>();
    List<HandoutText.Chapter> chapters = new ArrayList<>();
    for (Declaration.Section section : sections) {
      for (Declaration.Part part : section.parts()) {
        if (part instanceof Declaration.Print print && print.isView()) {
          placed.add(view(print.subject()).title());
        } else if (part instanceof Declaration.Print print) {
          listed.add(print.subject().text());
        }
      }
      if (isPrinted(section)) {
        chapters.add(new HandoutText.Chapter(section.name().text(), entries(section, omitted)));
      }
    }
    List<HandoutText.Listing> rest = new ArrayList<>();
    for (Symbol symbol : symbols.all()) {
      boolean wanted =
          charts.containsKey(symbol.name())
              || !ListingWriter.wordsOf(symbol).isEmpty()
              || (symbol.isOwn() && symbol.declaration() instanceof Declaration.Modifiers);
      if (wanted && !listed.contains(symbol.name())) {
        rest.add(listing(symbol, ""));
      }
    }
    warnOfSilentOverlays();
    Set<String> quoted = quoted();
    return new HandoutText(
        chapters, rest, placed, glossary, pass.allSettings(), omitted, quoted, faults.warnings());
  }

  /** The settings that the printed words name, and not those that they only depend on. */
  private Set<String> quoted() {
    List<Expression> named = new ArrayList<>();
    List<Words> all = new ArrayList<>();
    symbols.all().forEach(symbol -> all.addAll(ListingWriter.wordsOf(symbol)));
    for (Declaration.Section section : sections) {
      Optional.ofNullable(section.condition()).ifPresent(named::add);
      section.parts().forEach(part -> all.add(part.words()));
    }
    all.stream()
        .flatMap(words -> words.sentences().stream())
        .forEach(
            sentence -> {
              named.addAll(sentence.text().values());
              Optional.ofNullable(sentence.condition()).ifPresent(named::add);
            });
    return named.stream()
        .flatMap(expression -> Stream.of(expression.span().text().split("[^\\p{L}\\p{N}_.]+")))
        .filter(pass.settingsMet()::contains)
        .collect(Collectors.toSet());
  }

  private List<HandoutText.Entry> entries(Declaration.Section section, Set<String> omitted) {
    List<HandoutText.Entry> entries = new ArrayList<>();
    for (Declaration.Part part : section.parts()) {
      String words = filler.fill(part.words(), faults);
      if (part instanceof Declaration.Print print && print.isView()) {
        entries.add(
            new HandoutText.Lookup(
                view(print.subject()), words, print.blank(), WordFiller.favour(print.words())));
      } else if (part instanceof Declaration.Print print) {
        if (!omitted.contains(print.subject().text())) {
          faults
              .attempt(print.subject().span(), () -> listable(print.subject()))
              .ifPresent(symbol -> entries.add(listing(symbol, words)));
        }
      } else if (!words.isEmpty()) {
        add(entries, ((Declaration.Prose) part).keyword(), words);
      }
    }
    return entries;
  }

  /** Steps that follow one another make one list, and so do items. */
  private static void add(List<HandoutText.Entry> entries, String keyword, String words) {
    boolean numbered = keyword.equals("step");
    if (keyword.equals("text")) {
      entries.add(new HandoutText.Paragraph(words));
    } else if (!entries.isEmpty()
        && entries.get(entries.size() - 1) instanceof HandoutText.Points last
        && last.numbered() == numbered) {
      last.texts().add(words);
    } else {
      entries.add(new HandoutText.Points(numbered, new ArrayList<>(List.of(words))));
    }
  }

  private HandoutText.Listing listing(Symbol symbol, String lead) {
    Chart chart = charts.get(symbol.name());
    if (chart == null && symbol.isChart()) {
      // A library's chart that no scenario rolls.
      pass.check(symbol);
      chart = Objects.requireNonNull(pass.charts().get(symbol.name()));
    }
    return new ListingWriter(pass, glossary, symbol, faults).listing(lead, chart);
  }

  /** Words follow settings and rows, but nothing can tell what a rule's new code means. */
  private void warnOfSilentOverlays() {
    if (sections.isEmpty()
        && symbols.all().stream().allMatch(s -> ListingWriter.wordsOf(s).isEmpty())) {
      return;
    }
    faults.overlays().stream()
        .map(ParsedFile::declarations)
        .filter(
            all -> all.stream().noneMatch(one -> one.inner().keyword().matches("about|section")))
        .flatMap(all -> all.stream().filter(this::changesUnprintedRules).limit(1))
        .map(Declaration::name)
        .forEach(
            name ->
                faults.warn(
                    Diagnostic.warning(
                            name.span(),
                            "the handout's words may not hold once `" + name + "` is changed")
                        .help("say what changes, with `about \"...\"` or `change section`")));
  }

  private boolean changesUnprintedRules(Declaration declaration) {
    Symbol symbol = symbols.find(declaration.name().text());
    return declaration instanceof Declaration.Change
        && symbol != null
        && symbol.isCallable()
        && !symbol.isChart()
        && (symbol.declaration() instanceof Declaration.Modifiers
            || ListingWriter.wordsOf(symbol).isEmpty());
  }
}
