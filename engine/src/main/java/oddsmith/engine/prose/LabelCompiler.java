package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Checks a pack's {@code label}s against what they name. */
final class LabelCompiler {
  private final WordFiller filler;

  /** All that can have a label, with the types that go by each name. */
  private final Map<String, Set<Type>> types = new TreeMap<>();

  private LabelCompiler(LoweringPass pass, Outline outline) {
    filler = WordFiller.ofPack(pass, new Glossary(Map.of()));
    outline.settings().forEach(setting -> add(setting.name(), setting.type()));
    for (Scenario scenario : outline.scenarios()) {
      scenario.inputs().forEach(input -> add(scenario.name(), input.name(), input.type()));
      scenario.reports().forEach(report -> add(scenario.name(), report.name(), report.type()));
    }
    for (Symbol symbol : pass.symbols().all()) {
      if (symbol.declaration() instanceof Declaration.Chart chart) {
        chart
            .parameters()
            .forEach(one -> add(symbol.name(), one.name().text(), pass.typeIn(symbol, one.type())));
      }
      if (ListingWriter.canList(symbol)) {
        types.putIfAbsent(symbol.name(), new LinkedHashSet<>());
      }
    }
  }

  static Glossary glossary(LoweringPass pass, Outline outline, WordFaults faults) {
    Map<String, Glossary.Term> terms = new HashMap<>();
    LabelCompiler compiler = new LabelCompiler(pass, outline);
    for (Declaration declaration : pass.symbols().labelled()) {
      if (declaration instanceof Declaration.Label label) {
        faults
            .attempt(label.name().span(), () -> compiler.term(label))
            .ifPresent(term -> terms.put(label.name().text(), term));
      }
    }
    return new Glossary(Map.copyOf(terms));
  }

  private void add(String owner, String name, Type type) {
    add(name, type);
    add(owner + "." + name, type);
  }

  private void add(String name, Type type) {
    types.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(type);
  }

  private Glossary.Term term(Declaration.Label label) {
    Name name = label.name();
    Set<Type> found = types.get(name.text());
    if (found == null) {
      throw new DiagnosticException(
          Diagnostic.error(name.span(), "there is nothing called `" + name + "` to label")
              .note("a label is for a setting, a report, a chart's parameter, a table or modifiers")
              .suggest(name.text(), types.keySet()));
    }
    List<Declaration.ValueLabel> rows = new ArrayList<>(label.values());
    rows.sort(Comparator.comparing(row -> row.heads().isEmpty()));
    List<Glossary.Wording> wordings = new ArrayList<>();
    for (Declaration.ValueLabel row : rows) {
      Type type = onlyType(name, found);
      List<String> pieces = filler.pieces(row.text(), "value");
      if (row.heads().isEmpty()) {
        wordings.add(new Glossary.Wording(Range.ALL, pieces));
      }
      for (Row.Head head : row.heads()) {
        Range values =
            new Range(
                end(head.low(), type, Integer.MIN_VALUE),
                end(head.high(), type, Integer.MAX_VALUE));
        wordings.add(new Glossary.Wording(values, pieces));
      }
    }
    return new Glossary.Term(label.heading(), List.copyOf(wordings));
  }

  private int end(@Nullable Expression written, Type type, int open) {
    return written == null ? open : filler.lowerer().constant(written, type, "a value").scalar();
  }

  private static Type onlyType(Name name, Set<Type> found) {
    if (found.size() > 1) {
      throw new DiagnosticException(
          name.span(),
          "`" + name + "` names things of different types",
          "put a scenario's or chart's name in front, as in `label battle." + name + "`");
    }
    return found.stream()
        .filter(Type::isScalar)
        .findFirst()
        .orElseThrow(
            () ->
                new DiagnosticException(
                    name.span(),
                    "`" + name + "` has no single value to label",
                    "give it only a heading, in quotes"));
  }
}
