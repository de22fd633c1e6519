package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Favour;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Template;
import oddsmith.engine.syntax.Words;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Fills a pack's words in with the values that its settings give them. */
record WordFiller(Lowerer lowerer, Glossary glossary) {
  private static final String WHAT = "a value in a handout's words";

  static WordFiller ofPack(LoweringPass pass, Glossary glossary) {
    return new WordFiller(pass.newLowerer("handout"), glossary);
  }

  /** As a rule sees names. Its parameters have the values given, and the others are unknown. */
  static WordFiller within(
      LoweringPass pass, Glossary glossary, Symbol rule, Map<String, Datum> given) {
    Lowerer lowerer = pass.newLowerer(rule);
    for (Declaration.Parameter one : ((Declaration.Callable) rule.declaration()).parameters()) {
      String name = one.name().text();
      Type type = pass.typeIn(rule, one.type());
      Datum known = given.get(name);
      Value value =
          known != null
              ? pass.build().valueOf(known, one.name().span())
              : Value.at(
                  type, Place.startOf(new Storage(name, Storage.Kind.BORROWED, type)), false);
      lowerer.scope().declare(one.name(), value, Scope.Role.PARAMETER);
    }
    if (rule.isChart() && !lowerer.isDeclared("roll")) {
      Value roll = Value.ofInt(new Local("roll", Range.ALL, Type.INT));
      lowerer.scope().declare(new Name("roll", rule.span()), roll, Scope.Role.FIXED);
    }
    return new WordFiller(lowerer, glossary);
  }

  static Favour favour(Words words) {
    Name favour = words.favour();
    return favour == null ? Favour.NEITHER : Favour.valueOf(favour.text().toUpperCase(Locale.ROOT));
  }

  boolean holds(@Nullable Expression condition) {
    return condition == null
        || lowerer.constant(condition, Type.BOOL, "an `if` in a handout").scalar() != 0;
  }

  /** The sentences whose tests pass, as one text. If any has a fault, it is empty. */
  String fill(Words words, WordFaults faults) {
    return words.sentences().isEmpty()
        ? ""
        : faults.attempt(words.sentences().get(0).text().span(), () -> fill(words)).orElse("");
  }

  private String fill(Words words) {
    List<String> kept = new ArrayList<>();
    for (Words.Sentence sentence : words.sentences()) {
      if (holds(sentence.condition())) {
        kept.add(String.join("", pieces(sentence.text(), "")));
      }
    }
    return String.join(" ", kept).strip();
  }

  /** Checks the names in all the sentences, and the values in those that are printed. */
  void check(Words words, boolean printed, WordFaults faults) {
    for (Words.Sentence sentence : words.sentences()) {
      faults.attempt(
          sentence.text().span(),
          () ->
              holds(sentence.condition()) && printed
                  ? pieces(sentence.text(), "")
                  : sentence.text().values().stream().map(this::lowered).toList());
    }
  }

  private Fragment lowered(Expression value) {
    return lowerer.code().apart(() -> lowerer.consulting(() -> lowerer.scalar(value, WHAT)));
  }

  /** The text, cut wherever it shows the name that is left open. */
  List<String> pieces(Template text, String open) {
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder(text.pieces().get(0));
    for (int i = 0; i < text.values().size(); i++) {
      Expression value = text.values().get(i);
      if (value instanceof Expression.Identifier word && word.text().equals(open)) {
        pieces.add(piece.toString());
        piece.setLength(0);
      } else {
        piece.append(shown(value));
      }
      piece.append(text.pieces().get(i + 1));
    }
    pieces.add(piece.toString());
    return pieces;
  }

  private String shown(Expression expression) {
    Datum value = lowerer.constant(expression, null, WHAT);
    if (!value.type().isScalar()) {
      throw new DiagnosticException(
          expression.span(), WHAT + " must be a number, true or false, or an enum's member");
    }
    return glossary.words("", expression.span().text(), value).orElse(Glossary.plain(value));
  }

  /** Its value, if that is known before any trial. */
  Optional<Datum> known(Expression expression, @Nullable Type hint) {
    if (!isPlain(expression)) {
      return Optional.empty();
    }
    try {
      return Optional.of(lowerer.constant(expression, hint, WHAT));
    } catch (DiagnosticException varies) {
      return Optional.empty();
    }
  }

  /** Whether it can be lowered on its own: it has no dice, no block and no rule to call. */
  private boolean isPlain(Expression expression) {
    if (expression instanceof Expression.Infix infix) {
      return isPlain(infix.left()) && isPlain(infix.right());
    } else if (expression instanceof Expression.Negate negate) {
      return isPlain(negate.operand());
    } else if (expression instanceof Expression.Not not) {
      return isPlain(not.operand());
    } else if (expression instanceof Expression.Dot dot) {
      return isPlain(dot.owner());
    } else if (expression instanceof Expression.Index index) {
      return isPlain(index.owner()) && isPlain(index.index());
    } else if (expression instanceof Expression.RangeLiteral range) {
      return isPlain(range.low()) && isPlain(range.high());
    } else if (expression instanceof Expression.Tuple tuple) {
      return tuple.items().stream().allMatch(this::isPlain);
    } else if (expression instanceof Expression.Call call) {
      return call.callee() instanceof Expression.Identifier word
          && List.of("min", "max", "abs", "clamp", "divide_up", "number").contains(word.text())
          && !lowerer.isDeclared(word.text())
          && call.arguments().stream().allMatch(one -> isPlain(one.value()));
    }
    return expression instanceof Expression.Literal
        || expression instanceof Expression.BoolLiteral
        || expression instanceof Expression.Identifier;
  }
}
