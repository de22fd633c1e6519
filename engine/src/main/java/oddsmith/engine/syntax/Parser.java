package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;

/**
 * The way into the recursive-descent parsers: reads a file, or a single expression. A declaration
 * with an error is reported and left out, and reading goes on.
 */
public final class Parser {
  private Parser() {}

  public static ParsedFile parseFile(SourceFile source, Diagnostics diagnostics) {
    TokenStream tokens = new TokenStream(whole(source), diagnostics);
    DeclarationParser parser = new DeclarationParser(tokens);
    List<Declaration> declarations = new ArrayList<>();
    List<Span> extents = new ArrayList<>();
    Set<String> unread = new HashSet<>();
    while (!tokens.atEnd()) {
      int start = tokens.position();
      int errorCount = tokens.errorCount();
      try {
        if (!tokens.take(";")) {
          Declaration declaration = parser.declaration();
          Span extent = tokens.since(tokens.all().get(start).span());
          tokens.endLine();
          if (tokens.errorCount() == errorCount) {
            declarations.add(declaration);
            extents.add(extent);
          }
        }
      } catch (TokenStream.ParseError error) {
        while (!tokens.atEnd() && (tokens.position() == start || !tokens.atDeclaration())) {
          tokens.next();
        }
      }
      if (tokens.errorCount() > errorCount) {
        tokens.all().subList(start, tokens.position()).forEach(token -> unread.add(token.text()));
      }
    }
    return new ParsedFile(
        source,
        declarations,
        extents,
        unread,
        fingerprint(tokens.all()),
        tokens.all().size() + source.lineCount() - 2);
  }

  /** Each place where a name stands in the declarations that couldn't be read, in order. */
  public static List<Name> unreadNames(ParsedFile file) {
    if (file.unreadWords().isEmpty()) {
      return List.of();
    }
    BitSet read = new BitSet();
    file.extents().forEach(extent -> read.set(extent.start(), extent.end()));
    return Lexer.tokensOf(whole(file.source()), new Diagnostics()).stream()
        .filter(token -> TokenStream.isName(token) && !read.get(token.span().start()))
        .map(token -> new Name(token.text(), token.span()))
        .toList();
  }

  /** Reads text that must be one expression, and throws its errors. */
  public static Expression parseExpression(Span span) {
    return expression(span, false, ExpressionParser::onlyExpression);
  }

  /** The same for a measure or a condition, in which decimals and {@code given} can stand. */
  public static Expression parseMeasure(Span span) {
    return expression(span, false, parser -> parser.inMeasure(parser::onlyExpression));
  }

  /** Reads what {@code oddsmith odds} is given, as a scenario that reports it as {@code value}. */
  public static ParsedFile parseOdds(SourceFile source) {
    Span span = whole(source);
    Statement report =
        new Statement.Report(
            new Name("value", span),
            List.of(),
            "",
            "=",
            expression(span, true, ExpressionParser::onlyExpression),
            span);
    Declaration scenario =
        new Declaration.Scenario(
            new Name("odds", span),
            source.text().strip(),
            new StatementBlock(List.of(report), span));
    List<Token> tokens = Lexer.tokensOf(span, new Diagnostics());
    return new ParsedFile(
        source, List.of(scenario), List.of(span), Set.of(), fingerprint(tokens), tokens.size());
  }

  /** Whether a word can be a name: it isn't reserved, nor dice, and starts with no digit. */
  public static boolean isName(String word) {
    Token first = Lexer.tokensOf(whole(new SourceFile("name", word)), new Diagnostics()).get(0);
    return TokenStream.isName(first) && first.span().end() == word.length();
  }

  /** Each word and mark, as it is written, and each quoted text as nothing. */
  public static List<String> tokensOf(Span span) {
    return Lexer.tokensOf(span, new Diagnostics()).stream()
        .map(token -> token.kind() == Token.Kind.TEXT ? "" : token.text())
        .toList();
  }

  public static Span whole(SourceFile source) {
    return new Span(source, 0, source.text().length());
  }

  private static Expression expression(
      Span span, boolean timesSuffix, Function<ExpressionParser, Expression> reading) {
    Diagnostics diagnostics = new Diagnostics();
    TokenStream tokens = new TokenStream(span, diagnostics);
    try {
      Expression expression = reading.apply(new StatementParser(tokens, timesSuffix).expressions());
      diagnostics.throwIfAnyErrors();
      return expression;
    } catch (TokenStream.ParseError error) {
      diagnostics.throwIfAnyErrors();
      throw error;
    }
  }

  private static long fingerprint(List<Token> tokens) {
    long hash = 0;
    for (Token token : tokens) {
      int shape = token.kind().name().hashCode() * 2 + (token.startsLine() ? 1 : 0);
      hash = SplitMix64.mix(SplitMix64.hash(token.text()) + hash * 31 + shape);
    }
    return hash;
  }
}
