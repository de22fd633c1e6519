package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Reads the declarations that a file is made of. */
final class DeclarationParser {
  private final TokenStream tokens;
  private final StatementParser statements;
  private final ExpressionParser expressions;
  private final SheetSourceParser sheets;
  private final HandoutParser handout;

  DeclarationParser(TokenStream tokens) {
    this.tokens = tokens;
    this.statements = new StatementParser(tokens, false);
    this.expressions = statements.expressions();
    this.sheets = new SheetSourceParser(tokens, expressions);
    this.handout = new HandoutParser(tokens, statements);
  }

  Declaration declaration() {
    if (tokens.take("change")) {
      return new Declaration.Change(tokens.take("input") ? input() : plain(false));
    }
    return tokens.take("extend") ? new Declaration.Extend(plain(true)) : plain(false);
  }

  private Declaration input() {
    Name scenario = tokens.name("a scenario");
    tokens.expect(".", "and the name of an input of the scenario");
    Declaration.Param param = statements.param(false);
    Name whole = new Name(scenario + "." + param.name(), scenario.span().to(param.name().span()));
    return new Declaration.Input(whole, scenario, param);
  }

  private Declaration plain(boolean extending) {
    boolean assumed = tokens.take("assume");
    Token keyword = tokens.peek();
    if (assumed && !keyword.is("param") && !keyword.is("ruling")) {
      throw tokens.fail(tokens.expected("`param` or `ruling` after `assume`"));
    }
    if (keyword.kind() != Token.Kind.WORD) {
      throw tokens.fail(notADeclaration(keyword));
    }
    tokens.next();
    return switch (keyword.text()) {
      case "param" -> statements.param(assumed);
      case "ruling" ->
          new Declaration.Ruling(
              name(), tokens.optionalText(), members("before the readings"), assumed);
      case "const", "state" -> variable(keyword.text());
      case "enum" -> enumeration(name());
      case "record" ->
          new Declaration.Struct(name(), tokens.braced("before the fields", true, this::field));
      case "rule" -> rule();
      case "chart" -> chart(extending);
      case "table" -> table(name(), parameters(), result());
      case "modifiers" ->
          new Declaration.Modifiers(
              name(), parameters(), tokens.braced("before the lines", true, this::modifier));
      case "scenario" -> scenario();
      case "expect" -> new MeasureParser(tokens, expressions).expect();
      case "view" -> new MeasureParser(tokens, expressions).view();
      case "use" -> new Declaration.Line("use", tokens.text("a file, folder or library"));
      case "added" ->
          new Declaration.Added(
              new Name(keyword.text(), keyword.span()),
              tokens.braced("before the names", true, () -> tokens.name("a name")));
      case "title", "about", "caveat" -> prose(keyword.text());
      case "section" -> handout.section();
      case "label" -> handout.label();
      case "omit" -> handout.omit();
      default -> throw tokens.fail(notADeclaration(keyword));
    };
  }

  private static Diagnostic notADeclaration(Token found) {
    Diagnostic error =
        Diagnostic.error(found.span(), "expected a declaration, found " + found.described());
    if (found.is("}")) {
      return error.help("this `}` closes nothing");
    }
    if (List.of("+", "-", "*", "/").stream().anyMatch(found::is)) {
      return error.help("to go on from the line above, end that line with the operator");
    }
    if (found.is("goal")) {
      return error.help("`goal` belongs inside a scenario");
    }
    if (List.of("let", "var", "input", "report", "if", "for", "while", "repeat")
        .contains(found.text())) {
      return error.help(
          found.described()
              + " belongs inside a scenario or rule; outside them use `param`, `const` or `state`");
    }
    return error.suggestOrList(found.text(), TokenStream.declaringWords());
  }

  private Name name() {
    return tokens.qualifiedName("a name");
  }

  /** A paragraph may be written as several quoted lines. */
  private Declaration prose(String keyword) {
    Name first = tokens.text("some text");
    StringBuilder text = new StringBuilder(first.text());
    while (tokens.peek().kind() == Token.Kind.TEXT) {
      text.append(' ').append(tokens.next().text());
    }
    return new Declaration.Line(keyword, new Name(text.toString(), first.span()));
  }

  private Declaration variable(String keyword) {
    Name name = name();
    TypeName cards = tokens.takeOnLine("of") ? statements.type() : null;
    TypeName type = cards == null && tokens.takeOnLine(":") ? statements.type() : null;
    if (cards != null || sheets.isNext()) {
      return new Declaration.Variable(keyword, name, type, sheets.value(type, cards));
    }
    if (type != null && !tokens.goesOnWith("=")) {
      return new Declaration.Variable(keyword, name, type, null);
    }
    tokens.expect("=", "and a value for `" + name + "`");
    return new Declaration.Variable(keyword, name, type, expressions.expression());
  }

  private Declaration enumeration(Name name) {
    return sheets.isNext()
        ? new Declaration.Enumeration(name, List.of(), sheets.ofEnum())
        : new Declaration.Enumeration(name, members("before the members"), null);
  }

  private Declaration table(
      Name name, List<Declaration.Parameter> parameters, @Nullable TypeName result) {
    return sheets.isNext()
        ? new Declaration.Table(name, parameters, result, List.of(), sheets.ofValues())
        : new Declaration.Table(name, parameters, result, statements.wordedRows(), null);
  }

  private List<Declaration.Member> members(String purpose) {
    return tokens.braced(
        purpose, true, () -> new Declaration.Member(tokens.name("a name"), tokens.optionalText()));
  }

  private Declaration.Parameter field() {
    return typedName(false);
  }

  private List<Declaration.Parameter> parameters() {
    if (!tokens.goesOnWith("(")) {
      return List.of();
    }
    return tokens.listUntil(
        ")", tokens.next(), () -> typedName(!tokens.peek(1).is(":") && tokens.take("ref")));
  }

  private Declaration.Parameter typedName(boolean ref) {
    Name name = tokens.name("a name");
    if (!tokens.take(":")) {
      throw tokens.fail(
          Diagnostic.error(name.span(), "`" + name + "` needs a type")
              .help("write `" + name + ": int`, say"));
    }
    TypeName type = statements.type();
    return new Declaration.Parameter(
        name, ref, type, tokens.takeOnLine("=") ? expressions.expression() : null);
  }

  private @Nullable TypeName result() {
    return tokens.take("->") ? statements.type() : null;
  }

  private Declaration rule() {
    Name name = name();
    List<Declaration.Parameter> parameters = parameters();
    TypeName result = result();
    if (!tokens.take("=")) {
      return new Declaration.Rule(
          name, parameters, result, statements.block("or `=` to start the rule"), false);
    }
    Expression value = expressions.expression();
    StatementBlock body =
        new StatementBlock(List.of(new Statement.Evaluate(value, value.span())), value.span());
    return new Declaration.Rule(name, parameters, result, body, true);
  }

  private Declaration chart(boolean extending) {
    Name name = name();
    List<Declaration.Parameter> parameters = parameters();
    String title = tokens.optionalText();
    TypeName result = result();
    title = title.isEmpty() ? tokens.optionalText() : title;
    Expression dice = null;
    if (!extending || tokens.peek().is("on")) {
      tokens.expect("on", "and the dice that the chart is rolled on");
      dice = expressions.expression();
    }
    if (!tokens.take("from")) {
      return new Declaration.Chart(
          name, parameters, result, title, dice, statements.wordedRows(), null);
    }
    Name file = tokens.text("the name of the chart's file");
    String sheet = tokens.take("sheet") ? tokens.text("the name of a sheet").text() : null;
    String column = tokens.take("column") ? tokens.text("a column's heading").text() : null;
    return new Declaration.Chart(
        name, parameters, result, title, dice, List.of(), new ChartSource(file, sheet, column));
  }

  private Declaration.Modifier modifier() {
    Name label = tokens.text("a label for the modifier");
    if (!tokens.goesOn() || tokens.peek().is("if")) {
      throw tokens.fail(tokens.expected("an amount, such as `+1`"));
    }
    Expression amount = expressions.sum();
    Expression condition = tokens.take("if") ? expressions.expression() : null;
    Span span = tokens.since(label.span());
    Words words = handout.words(span);
    Expression late = words.sentences().isEmpty() ? null : words.sentences().get(0).condition();
    if (condition == null && late != null && late.span().line() == span.line()) {
      throw tokens.fail(
          Diagnostic.error(late.span(), "this `if` would decide only whether the words are printed")
              .help("put the modifier's own `if` before its words"));
    }
    return new Declaration.Modifier(label.text(), amount, condition, words, span);
  }

  private Declaration scenario() {
    Name name = name();
    if (tokens.goesOnWith("(") && !parameters().isEmpty()) {
      throw tokens.fail(
          Diagnostic.error(tokens.since(name.span()), "a scenario has no parameters")
              .help("declare them inside it, as in `input models = 20`"));
    }
    return new Declaration.Scenario(
        name, tokens.optionalText(), statements.block("to start the scenario"));
  }
}
