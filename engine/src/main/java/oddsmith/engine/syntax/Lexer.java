package oddsmith.engine.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.Typeset;

/** Cuts text into tokens, reading a word processor's quotes, dashes and spaces as plain ones. */
final class Lexer {
  private static final String QUOTES = Typeset.QUOTES;
  private static final String SINGLE_MARKS = "+-*/<>=(){}[],;:.%";
  private static final List<String> DOUBLE_MARKS =
      List.of("->", "..", "==", "!=", "<=", ">=", "+=", "-=");
  private static final Map<Character, String> TYPESET_MARKS =
      Map.of('\u2192', "->", '\u2265', ">=", '\u2264', "<=", '\u2260', "!=", '\u00D7', "*");

  private final SourceFile file;
  private final String text;
  private final int end;
  private final Diagnostics diagnostics;
  private final DiceScanner dice;
  private final List<Token> tokens = new ArrayList<>();

  /** For each open bracket, whether it is part of a dice term, which may go on after it. */
  private final Deque<Boolean> brackets = new ArrayDeque<>();

  private int at;
  private boolean startsLine = true;
  private boolean touches;

  private Lexer(Span span, Diagnostics diagnostics) {
    this.file = span.file();
    this.text = file.text();
    this.at = span.start();
    this.end = span.end();
    this.diagnostics = diagnostics;
    this.dice = new DiceScanner(text, end);
  }

  static List<Token> tokensOf(Span span, Diagnostics diagnostics) {
    Lexer lexer = new Lexer(span, diagnostics);
    while (lexer.skipBlanks()) {
      lexer.readToken();
    }
    int last =
        lexer.tokens.isEmpty()
            ? span.start()
            : lexer.tokens.get(lexer.tokens.size() - 1).span().end();
    lexer.tokens.add(new Token(Token.Kind.END, "", new Span(span.file(), last, last), true, false));
    return lexer.tokens;
  }

  static boolean isWordPart(int c) {
    // Persian and Indic words are spelt with these two joiners.
    return c == '_'
        || c == '\u200C'
        || c == '\u200D'
        || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }

  private boolean skipBlanks() {
    for (; at < end; at++) {
      char c = text.charAt(at);
      if (c == '#') {
        at = lineEnd() - 1;
      } else if (c == '\n') {
        startsLine = true;
      } else if (!Typeset.isBlank(c)) {
        return true;
      }
      touches = false;
    }
    return false;
  }

  private void readToken() {
    int c = text.codePointAt(at);
    int diceEnd = dice.head(at);
    if (diceEnd > 0 && !startsWord(dice.suffixes(diceEnd)) && !isNameWithAnE()) {
      add(Token.Kind.DICE, diceEnd);
      readSuffixes();
    } else if (DiceScanner.isDigit(c)) {
      readNumber();
    } else if (c == '_' || Character.isUnicodeIdentifierStart(c)) {
      int stop = wordEnd(at);
      add(Token.Kind.WORD, Typeset.composed(text.substring(at, stop)), stop);
    } else if (QUOTES.indexOf(c) >= 0) {
      readText();
    } else {
      readMark();
    }
  }

  /** {@code d6e} is a name, and only a count before it makes it dice that explode. */
  private boolean isNameWithAnE() {
    boolean counted =
        DiceScanner.isDigit(text.charAt(at)) || (touches && tokens.get(tokens.size() - 1).is(")"));
    return !counted && text.substring(at, wordEnd(at)).contains("e");
  }

  private void readSuffixes() {
    for (int next = dice.suffix(at); next > 0; next = dice.suffix(at)) {
      add(Token.Kind.SUFFIX, next);
    }
  }

  private void readNumber() {
    int stop = dice.digits(at);
    while (dice.charAt(stop) == '_' && DiceScanner.isDigit(dice.charAt(stop + 1))) {
      stop = dice.digits(stop + 1);
    }
    if (dice.charAt(stop) == '.' && DiceScanner.isDigit(dice.charAt(stop + 1))) {
      add(Token.Kind.DECIMAL, dice.digits(stop + 1));
    } else if (startsWord(stop)) {
      Span word = new Span(file, at, wordEnd(stop));
      refuse(
          Diagnostic.error(word, "`" + word.text() + "` is not a number, a name or a dice term")
              .help(
                  "dice look like `2d6`, `4d6kh3`, `2d6ro1` or `d6!`, and a name starts with a letter"),
          word.end());
    } else {
      add(Token.Kind.NUMBER, text.substring(at, stop).replace("_", ""), stop);
    }
  }

  private void readText() {
    int close = closingQuote(text.charAt(at) == '"' ? "\"" : QUOTES);
    if (close < 0) {
      close = closingQuote(QUOTES);
    }
    if (close < 0) {
      refuse(
          Diagnostic.error(new Span(file, at, lineEnd()), "this text has no closing quote")
              .help("end it with `\"` on the same line"),
          lineEnd());
    } else {
      add(Token.Kind.TEXT, unescaped(text.substring(at + 1, close)), close + 1);
    }
  }

  private int closingQuote(String quotes) {
    for (int i = at + 1; i < end && text.charAt(i) != '\n'; i++) {
      if (quotes.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
      i += isEscape(text, i) ? 1 : 0;
    }
    return -1;
  }

  static String unescaped(String raw) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < raw.length(); i++) {
      i += isEscape(raw, i) ? 1 : 0;
      char c = raw.charAt(i);
      plain.append(c == '\t' || Character.isSpaceChar(c) ? ' ' : c);
    }
    return Typeset.composed(plain.toString());
  }

  private static boolean isEscape(String raw, int i) {
    return raw.charAt(i) == '\\'
        && i + 1 < raw.length()
        && (raw.charAt(i + 1) == '\\' || QUOTES.indexOf(raw.charAt(i + 1)) >= 0);
  }

  private void readMark() {
    char first = Typeset.plain(text.charAt(at));
    String pair = new String(new char[] {first, Typeset.plain(dice.charAt(at + 1))});
    String typeset = TYPESET_MARKS.get(first);
    if (typeset != null) {
      add(Token.Kind.MARK, typeset, at + 1);
    } else if (DOUBLE_MARKS.contains(pair)) {
      add(Token.Kind.MARK, pair, at + 2);
    } else if (SINGLE_MARKS.indexOf(first) < 0 || pair.equals("//")) {
      refuseMark(pair);
    } else if ("([{".indexOf(first) >= 0) {
      brackets.push(touches && awaitsBracket(tokens.get(tokens.size() - 1)));
      add(Token.Kind.MARK, at + 1);
    } else {
      add(Token.Kind.MARK, String.valueOf(first), at + 1);
      boolean inTerm = ")]}".indexOf(first) >= 0 && !brackets.isEmpty() && brackets.pop();
      if (inTerm || (first == ')' && dice.keeps(at) && !startsWord(dice.suffixes(at)))) {
        readSuffixes();
      }
    }
  }

  private static boolean awaitsBracket(Token last) {
    return (last.kind() == Token.Kind.DICE || last.kind() == Token.Kind.SUFFIX)
        && "dDhlro<>=!e".indexOf(last.text().charAt(last.text().length() - 1)) >= 0;
  }

  private void refuseMark(String pair) {
    int c = text.codePointAt(at);
    boolean doubled = List.of("&&", "||", "//").contains(pair);
    Span mark = new Span(file, at, at + (doubled ? 2 : Character.charCount(c)));
    String shown =
        c < ' ' || c > '~'
            ? String.format(Locale.ROOT, "the character U+%04X", c)
            : "`" + mark.text() + "`";
    Diagnostic error = Diagnostic.error(mark, shown + " has no meaning here");
    refuse(
        switch (c) {
          case '&' -> error.help("write `and`");
          case '?' -> error.help("a choice is written `if test { a } else { b }`");
          case '|' -> error.help("write `or`");
          case '!' -> error.help("write `not`; an exploding die is `d6!`, with no space");
          case '/' -> error.help("a comment starts with `#`, and division is `/`");
          case '\'', '\u2018', '\u2019' -> error.help("text goes in double quotes");
          default -> error;
        },
        c == '/' ? lineEnd() : mark.end());
  }

  private boolean startsWord(int offset) {
    return offset < end && isWordPart(text.codePointAt(offset));
  }

  private int wordEnd(int from) {
    int stop = from;
    while (startsWord(stop)) {
      stop += Character.charCount(text.codePointAt(stop));
    }
    return stop;
  }

  private int lineEnd() {
    int found = text.indexOf('\n', at);
    return found < 0 || found > end ? end : found;
  }

  private void refuse(Diagnostic error, int stop) {
    diagnostics.add(error);
    add(Token.Kind.BAD, stop);
  }

  private void add(Token.Kind kind, int stop) {
    add(kind, text.substring(at, stop), stop);
  }

  private void add(Token.Kind kind, String plain, int stop) {
    Span span = new Span(file, at, stop);
    if (tokens.size() == Limits.WORDS_IN_A_PACK) {
      throw Diagnostics.fatal(ParsedFile.tooManyWords().at(span));
    }
    if (plain.length() > Limits.LETTERS && kind != Token.Kind.BAD) {
      refuse(
          Diagnostic.error(
              span, "this has more letters than the limit of " + Spelling.number(Limits.LETTERS)),
          stop);
      return;
    }
    tokens.add(new Token(kind, plain, span, startsLine, touches));
    at = stop;
    startsLine = false;
    touches = true;
  }
}
