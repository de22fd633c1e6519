package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Favour;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.HandoutText.Line;
import oddsmith.engine.program.HandoutText.Listing;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.Words;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Puts one chart, table or list of modifiers into words. */
final class ListingWriter {
  private static final int MOST_CASES = 8;
  private static final String SEE_THE_RULES = "See the rules";

  private final LoweringPass pass;
  private final Glossary glossary;
  private final Symbol symbol;
  private final Declaration.Callable callable;
  private final WordFiller filler;
  private final Paraphrase paraphrase;
  private final @Nullable Type result;
  private final WordFaults faults;
  private final List<Span> wordless = new ArrayList<>();

  ListingWriter(LoweringPass pass, Glossary glossary, Symbol symbol, WordFaults faults) {
    this.pass = pass;
    this.glossary = glossary;
    this.symbol = symbol;
    this.faults = faults;
    callable = (Declaration.Callable) symbol.declaration();
    filler = WordFiller.within(pass, glossary, symbol, Map.of());
    paraphrase = new Paraphrase(pass, glossary, symbol, Map.of());
    result = callable.result() == null ? null : pass.typeIn(symbol, callable.result());
  }

  static boolean canList(Symbol symbol) {
    return symbol.isCallable() && !(symbol.declaration() instanceof Declaration.Rule);
  }

  /** The words that the pack has written for its rows or lines. */
  static List<Words> wordsOf(Symbol symbol) {
    Stream<Words> all = Stream.empty();
    if (symbol.declaration() instanceof Declaration.Chart chart) {
      all = chart.rows().stream().map(Row::words);
    } else if (symbol.declaration() instanceof Declaration.Table table) {
      all = table.rows().stream().map(Row::words);
    } else if (symbol.declaration() instanceof Declaration.Modifiers modifiers) {
      all = modifiers.lines().stream().map(Declaration.Modifier::words);
    }
    return all.filter(words -> !words.sentences().isEmpty()).toList();
  }

  static String title(Symbol symbol, Glossary glossary) {
    String own = symbol.declaration() instanceof Declaration.Chart chart ? chart.title() : "";
    return glossary
        .heading("", symbol.name())
        .orElse(own.isEmpty() ? Spelling.inWords(symbol.declaration().name().text()) : own);
  }

  /** Takes the pack's words for the whole of it, and for a chart, its rows as they stand. */
  Listing listing(String lead, @Nullable Chart chart) {
    List<Line> lines = new ArrayList<>();
    List<String> cases = new ArrayList<>();
    String opening = lead;
    if (callable instanceof Declaration.Chart written && chart != null) {
      Map<Span, Row> rows = new HashMap<>();
      written.rows().forEach(row -> rows.put(row.span(), row));
      for (Chart.Row row : chart.rows()) {
        Row source = Objects.requireNonNull(rows.get(row.span()));
        lines.add(line(source, head(source, row, chart.rolled()), row));
      }
      chart.rolls().forEach(roll -> cases.add(caseOf(roll.arguments())));
      opening = (lead + " " + dice(written.dice(), lead)).strip();
    } else if (callable instanceof Declaration.Table table) {
      Type key = pass.typeIn(symbol, table.parameters().get(0).type());
      table.rows().stream()
          .sorted((a, b) -> Boolean.compare(a.heads().isEmpty(), b.heads().isEmpty()))
          .forEach(row -> lines.add(line(row, written(row, key), null)));
    } else if (callable instanceof Declaration.Modifiers modifiers) {
      modifiers.lines().forEach(line -> modifier(line).ifPresent(lines::add));
    }
    if (!wordless.isEmpty()) {
      gap(
          wordless.get(0),
          wordless.size() == 1
              ? "what this line of `" + symbol.name() + "` does"
              : "what " + wordless.size() + " lines of `" + symbol.name() + "` do, such as this",
          "end the line with words in quotes");
    }
    return new Listing(title(symbol, glossary), opening, chart, cases, lines);
  }

  private void gap(Span span, String what, String help) {
    faults.warn(
        Diagnostic.warning(span, "the handout can't say " + what)
            .help(help + ", or leave it all out with `omit " + symbol.name() + "`"));
  }

  private String dice(Expression dice, String lead) {
    if (dice instanceof Expression.Identifier) {
      return paraphrase.of(dice).map(name -> "Look it up by " + name + ".").orElse("");
    }
    Optional<String> said = byCase(dice.span(), one -> one.of(dice).map(ListingWriter::asOrder));
    if (said.isEmpty() && lead.isEmpty()) {
      gap(
          dice.span(),
          "what to roll on `" + symbol.name() + "`",
          "in a section, write `print " + symbol.name() + " \"Roll ...\"`");
    }
    return said.map(words -> opening(words) + ".").orElse("");
  }

  private static String asOrder(String dice) {
    return dice.matches("(\\d*D\\d|a die|a Fudge|\\d+ of |as many).*")
        ? "roll " + dice
        : "use " + dice;
  }

  /** The pack's own heads where they are plain, since `35-43` on a D66 is several ranges. */
  private String head(Row source, Chart.Row row, Type rolled) {
    boolean whole = source.source() == null && row.head().equals(source.span().text());
    if (row.ranges().isEmpty()
        || (whole && (!source.heads().isEmpty() || row.ranges().size() > 1))) {
      return written(source, rolled);
    }
    return row.ranges().stream()
        .map(range -> between(range, rolled))
        .collect(Collectors.joining(", "));
  }

  private static String between(Range range, Type type) {
    return Paraphrase.between(
        range.low() == Integer.MIN_VALUE ? "" : new Datum(type, range.low()).label(),
        range.high() == Integer.MAX_VALUE ? "" : new Datum(type, range.high()).label());
  }

  private String written(Row row, Type type) {
    Optional<String> heads = paraphrase.ofHeads(row, type);
    if (heads.isEmpty()) {
      wordless.add(row.span());
    }
    return opening(heads.orElse("varies"));
  }

  private Line line(Row row, String head, Chart.@Nullable Row printed) {
    String label = row.label();
    String words = filler.fill(row.words(), faults);
    Expression only =
        row.body().statements().size() == 1
                && row.body().statements().get(0) instanceof Statement.Evaluate evaluate
            ? evaluate.value()
            : null;
    Optional<Datum> fixed = only == null ? Optional.empty() : filler.known(only, result);
    Optional<String> name =
        fixed
            .filter(value -> value.type().isScalar() && !value.type().equals(Type.INT))
            .map(Datum::label);
    if (printed != null && (row.source() != null || isAmbiguous(only, printed))) {
      name = Optional.empty();
      words =
          words.isEmpty() && !printed.result().equalsIgnoreCase(label) ? printed.result() : words;
    } else if (words.isEmpty() && name.isEmpty()) {
      Optional<String> said = byCase(row.body().span(), one -> one.of(row.body(), result));
      if (said.isEmpty()) {
        wordless.add(row.span());
      }
      words =
          opening(said.orElse(label.isEmpty() ? SEE_THE_RULES : "")).replaceAll("^A roll", "Roll");
    }
    label = label.isEmpty() ? name.orElse("") : label;
    return new Line(
        head,
        label,
        label.isEmpty() && words.isEmpty() ? "Nothing happens" : words,
        WordFiller.favour(row.words()),
        printed == null ? List.of() : printed.ranges());
  }

  /** A member that two enums share has a meaning only among the chart's other rows. */
  private boolean isAmbiguous(@Nullable Expression only, Chart.Row printed) {
    return only instanceof Expression.Identifier word
        && !printed.result().equals(word.text())
        && filler.known(word, result).isEmpty();
  }

  /** Empty for a line that these settings switch off. */
  private Optional<Line> modifier(Declaration.Modifier line) {
    Optional<Integer> amount = filler.known(line.amount(), Type.INT).map(Datum::scalar);
    if (amount.equals(Optional.of(0)) || isOff(line.condition())) {
      return Optional.empty();
    }
    String words = filler.fill(line.words(), faults);
    Optional<String> said = paraphrase.of(line.amount()).filter(one -> one.matches("[-−+D\\d× ]+"));
    if (said.isEmpty() && words.isEmpty()) {
      words = byCase(line.amount().span(), one -> one.of(line.amount())).orElse("");
      if (words.isEmpty()) {
        wordless.add(line.span());
      }
    }
    String head =
        said.map(one -> one.matches("[-−].*") ? "−" + one.substring(1) : "+" + one)
            .orElse("Varies");
    Favour favour = WordFiller.favour(line.words());
    if (favour == Favour.NEITHER && amount.isPresent()) {
      favour = amount.get() > 0 ? Favour.GAIN : Favour.LOSS;
    }
    return Optional.of(new Line(head, line.label(), opening(words), favour, List.of()));
  }

  private boolean isOff(@Nullable Expression condition) {
    if (condition instanceof Expression.Infix both && both.operator().equals("and")) {
      return isOff(both.left()) || isOff(both.right());
    }
    return condition != null
        && filler.known(condition, Type.BOOL).filter(one -> one.scalar() == 0).isPresent();
  }

  /**
   * Says it for each choice of the bools and members that it reads: "Normally: D6. Heavy: D6 + 2".
   */
  private Optional<String> byCase(Span code, Function<Paraphrase, Optional<String>> saying) {
    List<Map<String, Datum>> cases = cases(code);
    if (cases.size() == 1) {
      return saying.apply(paraphrase);
    }
    Map<String, String> said = new LinkedHashMap<>();
    for (Map<String, Datum> given : cases) {
      Optional<String> words = saying.apply(new Paraphrase(pass, glossary, symbol, given));
      if (words.isEmpty()) {
        return words;
      }
      said.put(caseOf(given), words.get().isEmpty() ? "nothing" : words.get());
    }
    return Optional.of(
        Set.copyOf(said.values()).size() == 1
            ? said.values().iterator().next()
            : said.entrySet().stream()
                .map(one -> one.getKey() + ": " + one.getValue())
                .collect(Collectors.joining(". ")));
  }

  private List<Map<String, Datum>> cases(Span code) {
    List<String> read = List.of(code.text().split("[^\\p{L}\\p{N}_]+"));
    List<Map<String, Datum>> cases = List.of(Map.of());
    for (Declaration.Parameter parameter : callable.parameters()) {
      Type type = pass.typeIn(symbol, parameter.type());
      int count = type instanceof Type.EnumType members ? members.members().size() : 2;
      if (!read.contains(parameter.name().text()) || !type.isScalar() || type.equals(Type.INT)) {
        continue;
      } else if ((long) cases.size() * count > MOST_CASES) {
        return List.of(Map.of());
      }
      List<Map<String, Datum>> more = new ArrayList<>();
      for (Map<String, Datum> given : cases) {
        for (int place = 0; place < count; place++) {
          Map<String, Datum> next = new LinkedHashMap<>(given);

          next.put(parameter.name().text(), new Datum(type, place));
          more.add(next);
        }
      }
      cases = more;
    }
    return cases;
  }

  private String caseOf(Map<String, Datum> given) {
    List<String> parts = new ArrayList<>();
    given.forEach(
        (name, value) -> {
          String heading = glossary.heading(symbol.name(), name).orElse(Spelling.inWords(name));
          String plain;
          if (value.type().equals(Type.BOOL)) {
            String no = given.size() == 1 ? "Normally" : heading + " (no)";
            plain = value.scalar() != 0 ? heading : no;
          } else if (value.type().equals(Type.INT)) {
            plain = heading + (value.scalar() < 0 ? " −" : " ") + Math.abs(value.scalar());
          } else {
            plain = value.written().equals("none") ? heading + " (none)" : value.label();
          }
          parts.add(glossary.words(symbol.name(), name, value).orElse(plain));
        });
    return String.join(", ", parts);
  }

  private static String opening(String words) {
    return words.isEmpty() ? "" : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }
}
