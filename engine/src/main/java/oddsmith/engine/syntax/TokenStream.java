package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;

/**
 * The tokens that the parsers consume, with the rules for line ends and nesting, and panic-mode
 * error recovery: after an error, tokens are skipped to the next item or declaration.
 */
final class TokenStream {
  private static final Set<String> RESERVED =
      Set.of("if", "else", "and", "or", "not", "in", "true", "false");
  private static final Set<String> DECLARING =
      Set.of(
          "param",
          "ruling",
          "assume",
          "const",
          "enum",
          "record",
          "state",
          "rule",
          "chart",
          "table",
          "modifiers",
          "scenario",
          "expect",
          "view",
          "use",
          "title",
          "about",
          "caveat",
          "change",
          "extend",
          "section",
          "label",
          "omit");

  /** Likely names for a member or a row, so one at the margin is no sign of a missing brace. */
  private static final Set<String> EVERYDAY = Set.of("section", "label", "omit");

  /** Unwinds to where parsing can go on. The error has been reported already. */
  static final class ParseError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether to skip the whole declaration, and not only the item. */
    final boolean fatal;

    ParseError(boolean fatal) {
      super(null, null, false, false);
      this.fatal = fatal;
    }
  }

  private final Diagnostics diagnostics;
  private final List<Token> tokens;
  private int at;
  private int depth;
  private int errorCount;
  private boolean inBrackets;
  private boolean textMayFollow;

  TokenStream(Span span, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.tokens = Lexer.tokensOf(span, diagnostics);
  }

  static Set<String> declaringWords() {
    return new TreeSet<>(DECLARING);
  }

  static boolean isName(Token token) {
    return token.kind() == Token.Kind.WORD && !RESERVED.contains(token.text());
  }

  List<Token> all() {
    return tokens;
  }

  int position() {
    return at;
  }

  int errorCount() {
    return errorCount;
  }

  Token peek() {
    return tokens.get(at);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = peek();
    at = Math.min(at + 1, tokens.size() - 1);
    return token;
  }

  boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  /** From the start of an earlier span to the end of the last token taken. */
  Span since(Span start) {
    return start.to(tokens.get(Math.max(0, at - 1)).span());
  }

  /** Whether the next token continues this statement: it is on the same line, or in brackets. */
  boolean goesOn() {
    return !atEnd() && (inBrackets || !peek().startsLine());
  }

  boolean goesOnWith(String wordOrMark) {
    return goesOn() && peek().is(wordOrMark);
  }

  /** Takes the word or mark if it comes next, on this line or a later one. */
  boolean take(String wordOrMark) {
    boolean found = peek().is(wordOrMark);
    if (found) {
      next();
    }
    return found;
  }

  boolean takeOnLine(String wordOrMark) {
    return goesOn() && take(wordOrMark);
  }

  Token expect(String wordOrMark, String purpose) {
    if (!peek().is(wordOrMark)) {
      throw fail(expected("`" + wordOrMark + "` " + purpose));
    }
    return next();
  }

  void close(String mark, Token opening) {
    if (!take(mark)) {
      throw fail(withHint(expected("`" + mark + "`").see(opening.span(), "to close this")));
    }
  }

  Name name(String what) {
    Token token = peek();
    if (token.kind() == Token.Kind.DICE) {
      throw fail(
          Diagnostic.error(
                  token.span(), token.described() + " reads as dice, so it can't be a name")
              .help("choose another name"));
    }
    if (token.kind() == Token.Kind.WORD && !isName(token) && !token.startsLine()) {
      throw fail(
          Diagnostic.error(
                  token.span(), token.described() + " is a reserved word, so it can't be " + what)
              .help("choose another name"));
    }
    if (!isName(token)) {
      throw fail(expected(what));
    }
    return new Name(next().text(), token.span());
  }

  /** A name that may be qualified by a library's. */
  Name qualifiedName(String what) {
    Name name = name(what);
    return takeOnLine(".") ? new Name(name + "." + name(what), since(name.span())) : name;
  }

  Name text(String what) {
    if (peek().kind() != Token.Kind.TEXT) {
      throw fail(expected(what + ", in quotes"));
    }
    Token token = next();
    return new Name(token.text(), token.span());
  }

  boolean goesOnWithText() {
    return goesOn() && peek().kind() == Token.Kind.TEXT;
  }

  String optionalText() {
    return goesOnWithText() ? next().text() : "";
  }

  /** Parses what lies between brackets, where line ends mean nothing, or braces, where they do. */
  <T> T within(boolean brackets, Supplier<T> contents) {
    boolean before = inBrackets;
    boolean textBefore = textMayFollow;
    inBrackets = brackets;
    textMayFollow = false;
    try {
      return nested(contents);
    } finally {
      inBrackets = before;
      textMayFollow = textBefore;
    }
  }

  /** Parses something that text in quotes may follow, as a message follows an assertion's test. */
  <T> T beforeText(Supplier<T> contents) {
    boolean before = textMayFollow;
    textMayFollow = true;
    try {
      return contents.get();
    } finally {
      textMayFollow = before;
    }
  }

  boolean textMayFollow() {
    return textMayFollow;
  }

  <T> T nested(Supplier<T> contents) {
    if (depth == Limits.NESTING) {
      throw giveUp(
          Diagnostic.error(
                  peek().span(), "this is nested deeper than the limit of " + Limits.NESTING)
              .help("move the inner part into a rule of its own"));
    }
    depth++;
    try {
      return contents.get();
    } finally {
      depth--;
    }
  }

  void checkChain(int links) {
    if (links > Limits.CHAIN) {
      throw giveUp(
          Diagnostic.error(
                  peek().span(),
                  "this has more parts than the limit of " + Spelling.number(Limits.CHAIN))
              .help("split it up, or use a loop or a chart"));
    }
  }

  /** Items split by commas, after an opening bracket has been taken. */
  <T> List<T> listUntil(String closing, Token opening, Supplier<T> item) {
    return within(
        true,
        () -> {
          List<T> items = new ArrayList<>();
          while (!peek().is(closing)) {
            items.add(item.get());
            if (!take(",")) {
              break;
            }
          }
          close(closing, opening);
          return items;
        });
  }

  /** Items in braces, split by line ends or semicolons, or commas too. A bad one is skipped. */
  <T> List<T> braced(String purpose, boolean commas, Supplier<T> item) {
    Token opening = expect("{", purpose);
    return within(
        false,
        () -> {
          List<T> items = new ArrayList<>();
          while (!take("}")) {
            if (atEnd() || (atDeclaration() && peek().span().column() == 1 && !peek(1).is("="))) {
              throw giveUp(
                  Diagnostic.error(opening.span(), "this `{` is never closed")
                      .help("add the matching `}`"));
            }
            if (!take(";")) {
              readItem(items, commas, item);
            }
          }
          return items;
        });
  }

  private <T> void readItem(List<T> items, boolean commas, Supplier<T> item) {
    int start = at;
    try {
      items.add(item.get());
      // A text in quotes ends a member as plainly as a comma does.
      boolean afterText = tokens.get(at - 1).kind() == Token.Kind.TEXT && isName(peek());
      if (!(commas && (take(",") || afterText)) && !peek().is("}")) {
        endLine();
      }
    } catch (ParseError error) {
      if (error.fatal) {
        throw error;
      }
      skipItem(start);
    }
  }

  /** Requires the end of a statement: a line end, a semicolon, or a word after a closing brace. */
  void endLine() {
    boolean afterBlock =
        !inBrackets && tokens.get(Math.max(0, at - 1)).is("}") && peek().kind() == Token.Kind.WORD;
    if (!goesOn() || take(";") || afterBlock) {
      return;
    }
    Token extra = peek();
    throw fail(
        withHint(
            Diagnostic.error(
                extra.span(), "expected the end of the line, found " + extra.described())));
  }

  /** Guesses what was meant, where an expression ends before the next token. */
  private Diagnostic withHint(Diagnostic plain) {
    Token extra = peek();
    Diagnostic error = plain;
    if (extra.kind() == Token.Kind.DICE
        || extra.is("d")
        || extra.text().matches("(k[hl]|d[hl]|ro?)\\d+")) {
      error =
          error.help(
              "a dice term has no spaces, as in `4d6kh3`; a number of dice that varies is `(n)d6`");
    } else if (at > 0 && tokens.get(at - 1).is("choose")) {
      error = error.help("a choice is `choose \"Roll again?\"`, or `choose card in hand`");
    } else if (extra.is("%")) {
      error = error.help("a remainder is `a mod b`, and a chance of 30% is `chance(30, 100)`");
    } else if (extra.is("=")) {
      error = error.help("`==` compares, and `=` sets");
    }
    return error;
  }

  /** How far ahead the brace is, where a word is followed by brackets and then a brace; else 0. */
  int braceAfterBrackets() {
    int open = 0;
    for (int ahead = 1; peek(1).is("(") && peek(ahead).kind() != Token.Kind.END; ahead++) {
      open += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
      if (open == 0) {
        return peek(ahead + 1).is("{") ? ahead + 1 : 0;
      }
    }
    return 0;
  }

  /** Whether a line that looks like a declaration comes next. */
  boolean atDeclaration() {
    Token after = peek(1);
    return peek().startsLine()
        && peek().kind() == Token.Kind.WORD
        && DECLARING.contains(peek().text())
        && !(depth > 0 && EVERYDAY.contains(peek().text()))
        && !after.startsLine()
        && (isName(after) || (after.kind() == Token.Kind.TEXT && !isMemberLine()));
  }

  /** An enum's member may be called {@code chart} or {@code title}, and have a text. */
  private boolean isMemberLine() {
    return !Set.of("expect", "view", "use").contains(peek().text()) && peek().span().column() > 1;
  }

  private void skipItem(int start) {
    int failedAt = at;
    int braces = 0;
    for (at = start; !atEnd(); at++) {
      boolean past = at >= failedAt && at > start;
      if (past && atDeclaration() && peek().span().column() == 1) {
        throw new ParseError(true);
      }
      if (braces == 0
          && ((at >= failedAt && peek().is("}"))
              || (past && peek().startsLine() && !continues()))) {
        return;
      }
      braces += peek().is("{") ? 1 : peek().is("}") ? -1 : 0;
    }
    throw new ParseError(true);
  }

  private boolean continues() {
    Token last = tokens.get(at - 1);
    return (peek().is("else") && !peek(1).is("->"))
        || peek().is(")")
        || peek().is("]")
        || peek().is("and")
        || peek().is("or")
        || last.is(",")
        || last.is("(")
        || last.is("[")
        || last.is("and")
        || last.is("or");
  }

  Diagnostic expected(String what) {
    Token found = peek();
    if (at > 0 && found.startsLine() && !inBrackets) {
      Span last = tokens.get(at - 1).span();
      Span after = new Span(last.file(), last.end(), last.end());
      return Diagnostic.error(after, "expected " + what + ", found the end of the line");
    }
    Diagnostic error =
        Diagnostic.error(found.span(), "expected " + what + ", found " + found.described());
    return found.is("=") && what.startsWith("`")
        ? error.help("`==` compares, and `=` sets")
        : error;
  }

  /** Reports an error, and gives the exception that starts recovery. */
  ParseError fail(Diagnostic error) {
    errorCount++;
    if (peek().kind() != Token.Kind.BAD) {
      diagnostics.add(error);
    }
    return new ParseError(false);
  }

  private ParseError giveUp(Diagnostic error) {
    errorCount++;
    diagnostics.add(error);
    return new ParseError(true);
  }
}
