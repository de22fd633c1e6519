package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;

/** Reads what only a handout uses: sections, labels, and the words of rows and modifiers. */
record HandoutParser(TokenStream tokens, StatementParser statements) {
  private static final List<String> PROSE = List.of("text", "step", "item");
  private static final List<String> FAVOURS = List.of("gain", "loss");

  Declaration section() {
    Name title = tokens.text("the section's heading");
    Expression condition = tokens.takeOnLine("if") ? statements.expressions().expression() : null;
    return new Declaration.Section(
        title, condition, tokens.braced("to start the section", false, this::part));
  }

  private Declaration.Part part() {
    Span start = tokens.peek().span();
    if (tokens.take("print")) {
      boolean isView = tokens.peek().kind() == Token.Kind.TEXT;
      Name subject =
          isView
              ? tokens.text("a view's title")
              : tokens.qualifiedName("a name, or a view's title in quotes");
      String blank =
          isView && tokens.takeOnLine("else") ? tokens.text("words for an empty cell").text() : "";
      return new Declaration.Print(subject, isView, blank, words(start));
    }
    Token keyword = tokens.peek();
    if (keyword.kind() != Token.Kind.WORD || !PROSE.contains(keyword.text())) {
      Diagnostic error =
          Diagnostic.error(
              keyword.span(), "a section's line starts with `text`, `step`, `item` or `print`");
      throw tokens.fail(
          keyword.kind() == Token.Kind.TEXT
              ? error.help("to go on with the words above, indent this line further than that one")
              : error);
    }
    tokens.next();
    if (!atWords(start)) {
      throw tokens.fail(tokens.expected("some words, in quotes"));
    }
    return new Declaration.Prose(keyword.text(), new Words(sentences(start), null));
  }

  Declaration label() {
    Name name = tokens.qualifiedName("the name to label");
    String heading = tokens.optionalText();
    if (heading.isEmpty() || tokens.goesOnWith("{")) {
      return new Declaration.Label(
          name, heading, tokens.braced("or words in quotes", true, this::valueLabel));
    }
    return new Declaration.Label(name, heading, List.of());
  }

  private Declaration.ValueLabel valueLabel() {
    List<Row.Head> heads = statements.heads();
    if (!tokens.goesOnWithText()) {
      throw tokens.fail(tokens.expected("the words for this value, in quotes"));
    }
    return new Declaration.ValueLabel(heads, statements.template(tokens.next()));
  }

  Declaration omit() {
    List<Name> names = new ArrayList<>();
    do {
      names.add(tokens.qualifiedName("the name of what to leave out"));
    } while (tokens.takeOnLine(","));
    return new Declaration.Omit(List.copyOf(names));
  }

  /** The words, if any, that end the line that began at this place. */
  Words words(Span start) {
    List<Words.Sentence> sentences = sentences(start);
    Name favour = tokens.takeOnLine("as") ? tokens.name("`gain` or `loss`") : null;
    if (favour != null && !FAVOURS.contains(favour.text())) {
      throw tokens.fail(
          Diagnostic.error(favour.span(), "expected `gain` or `loss`, found `" + favour + "`"));
    }
    return sentences.isEmpty() && favour == null ? Words.NONE : new Words(sentences, favour);
  }

  private List<Words.Sentence> sentences(Span start) {
    List<Words.Sentence> sentences = new ArrayList<>();
    while (atWords(start)) {
      Template text = statements.template(tokens.next());
      Expression condition =
          tokens.takeOnLine("if") ? tokens.beforeText(statements.expressions()::expression) : null;
      sentences.add(new Words.Sentence(text, condition));
    }
    return List.copyOf(sentences);
  }

  /**
   * A modifier starts with a text too, and some old packs indent theirs unevenly. So words on a new
   * line must be indented further, and have no amount after them.
   */
  private boolean atWords(Span start) {
    Token next = tokens.peek();
    Token after = tokens.peek(1);
    boolean noAmount =
        after.startsLine()
            || after.kind() == Token.Kind.TEXT
            || after.is("if")
            || after.is("as")
            || after.is("}")
            || after.is(";");
    return next.kind() == Token.Kind.TEXT
        && (!next.startsLine() || (next.span().column() > start.column() && noAmount));
  }
}
