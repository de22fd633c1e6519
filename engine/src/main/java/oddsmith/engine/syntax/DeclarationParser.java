package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reads the declarations that a file is made of. */
final class DeclarationParser {
  private final Cursor cursor;
  private final StatementParser statements;
  private final ExpressionParser expressions;

  DeclarationParser(Cursor cursor) {
    this.cursor = cursor;
    this.statements = new StatementParser(cursor, false);
    this.expressions = statements.expressions();
  }

  Declaration declaration() {
    if (cursor.take("change")) {
      return new Declaration.Change(plain());
    }
    return cursor.take("extend") ? new Declaration.Extend(plain()) : plain();
  }

  private Declaration plain() {
    boolean assumed = cursor.take("assume");
    Token keyword = cursor.peek();
    if (assumed && !keyword.is("param") && !keyword.is("ruling")) {
      throw cursor.fail(cursor.expected("`param` or `ruling` after `assume`"));
    }
    if (keyword.kind() != Token.Kind.WORD) {
      throw cursor.fail(notADeclaration(keyword));
    }
    cursor.next();
    return switch (keyword.text()) {
      case "param" -> statements.param(assumed);
      case "ruling" ->
          new Declaration.Ruling(
              name(), cursor.optionalText(), members("before the readings"), assumed);
      case "const", "state" -> variable(keyword.text());
      case "enum" -> new Declaration.Enumeration(name(), members("before the members"));
      case "record" ->
          new Declaration.Group(name(), cursor.braced("before the fields", true, this::field));
      case "rule" -> rule();
      case "chart" -> chart();
      case "table" -> new Declaration.Table(name(), parameters(), result(), statements.rows());
      case "modifiers" ->
          new Declaration.Modifiers(
              name(), parameters(), cursor.braced("before the lines", true, this::modifier));
      case "scenario" -> scenario();
      case "expect" -> new MeasureParser(cursor, expressions).expect();
      case "view" -> new MeasureParser(cursor, expressions).view();
      case "use" -> new Declaration.Line("use", cursor.text("a file, folder or library"));
      case "title", "about", "caveat" -> prose(keyword.text());
      default -> throw cursor.fail(notADeclaration(keyword));
    };
  }

  private static Diagnostic notADeclaration(Token found) {
    Diagnostic error =
        Diagnostic.error(found.span(), "expected a declaration, found " + found.described());
    if (found.is("}")) {
      return error.help("this `}` closes nothing");
    }
    if (List.of("let", "var", "input", "report", "if", "for", "while", "repeat")
        .contains(found.text())) {
      return error.help(
          found.described()
              + " belongs inside a scenario or rule; outside them use `param`, `const` or `state`");
    }
    return error.suggestOrList(found.text(), Cursor.declaringWords());
  }

  private Name name() {
    return cursor.qualifiedName("a name");
  }

  /** A paragraph may be written as several quoted lines. */
  private Declaration prose(String keyword) {
    Name first = cursor.text("some text");
    StringBuilder text = new StringBuilder(first.text());
    while (cursor.peek().kind() == Token.Kind.TEXT) {
      text.append(' ').append(cursor.next().text());
    }
    return new Declaration.Line(keyword, new Name(text.toString(), first.span()));
  }

  private Declaration variable(String keyword) {
    Name name = name();
    TypeName type = cursor.takeOnLine(":") ? statements.type() : null;
    if (type != null && !cursor.goesOnWith("=")) {
      return new Declaration.Variable(keyword, name, type, null);
    }
    cursor.expect("=", "and a value for `" + name + "`");
    return new Declaration.Variable(keyword, name, type, expressions.expression());
  }

  private List<Declaration.Member> members(String purpose) {
    return cursor.braced(
        purpose, true, () -> new Declaration.Member(cursor.name("a name"), cursor.optionalText()));
  }

  private Declaration.Parameter field() {
    return typedName(false);
  }

  private List<Declaration.Parameter> parameters() {
    if (!cursor.goesOnWith("(")) {
      return List.of();
    }
    return cursor.listUntil(
        ")", cursor.next(), () -> typedName(!cursor.peek(1).is(":") && cursor.take("ref")));
  }

  private Declaration.Parameter typedName(boolean ref) {
    Name name = cursor.name("a name");
    if (!cursor.take(":")) {
      throw cursor.fail(
          Diagnostic.error(name.span(), "`" + name + "` needs a type")
              .help("write `" + name + ": int`, say"));
    }
    TypeName type = statements.type();
    return new Declaration.Parameter(
        name, ref, type, cursor.takeOnLine("=") ? expressions.expression() : null);
  }

  private @Nullable TypeName result() {
    return cursor.take("->") ? statements.type() : null;
  }

  private Declaration rule() {
    Name name = name();
    List<Declaration.Parameter> parameters = parameters();
    TypeName result = result();
    if (!cursor.take("=")) {
      return new Declaration.Rule(
          name, parameters, result, statements.block("or `=` to start the rule"), false);
    }
    Expression value = expressions.expression();
    Block body = new Block(List.of(new Statement.Evaluate(value, value.span())), value.span());
    return new Declaration.Rule(name, parameters, result, body, true);
  }

  private Declaration chart() {
    Name name = name();
    List<Declaration.Parameter> parameters = parameters();
    String title = cursor.optionalText();
    TypeName result = result();
    title = title.isEmpty() ? cursor.optionalText() : title;
    cursor.expect("on", "and the dice that the chart is rolled on");
    Expression dice = expressions.expression();
    if (!cursor.take("from")) {
      return new Declaration.Chart(name, parameters, result, title, dice, statements.rows(), null);
    }
    Name file = cursor.text("the name of the chart's file");
    String sheet = cursor.take("sheet") ? cursor.text("the name of a sheet").text() : null;
    String column = cursor.take("column") ? cursor.text("a column's heading").text() : null;
    return new Declaration.Chart(
        name, parameters, result, title, dice, List.of(), new ChartSource(file, sheet, column));
  }

  private Declaration.Modifier modifier() {
    Name label = cursor.text("a label for the modifier");
    if (!cursor.goesOn() || cursor.peek().is("if")) {
      throw cursor.fail(cursor.expected("an amount, such as `+1`"));
    }
    Expression amount = expressions.sum();
    Expression condition = cursor.take("if") ? expressions.expression() : null;
    return new Declaration.Modifier(label.text(), amount, condition, cursor.since(label.span()));
  }

  private Declaration scenario() {
    Name name = name();
    if (cursor.goesOnWith("(") && !parameters().isEmpty()) {
      throw cursor.fail(
          Diagnostic.error(cursor.since(name.span()), "a scenario has no parameters")
              .help("declare them inside it, as in `input models = 20`"));
    }
    return new Declaration.Scenario(
        name, cursor.optionalText(), statements.block("to start the scenario"));
  }
}
