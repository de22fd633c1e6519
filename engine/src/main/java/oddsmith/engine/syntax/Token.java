package oddsmith.engine.syntax;

import oddsmith.engine.source.Span;

/**
 * One word or mark.
 *
 * @param text in its plain form: straight dashes, and quoted text without quotes or escapes
 * @param touches whether it follows the token before with no space between
 */
record Token(Kind kind, String text, Span span, boolean startsLine, boolean touches) {
  enum Kind {
    WORD,
    NUMBER,
    DECIMAL,
    TEXT,
    /** A dice term up to its sides: {@code 4d6}, or {@code 2d} before a bracket. */
    DICE,
    /** One suffix of a dice term: {@code kh3}, or {@code ro<} before a bracket. */
    SUFFIX,
    MARK,
    /** Something that has already been reported as unreadable. */
    BAD,
    END
  }

  boolean is(String wordOrMark) {
    return (kind == Kind.WORD || kind == Kind.MARK) && text.equals(wordOrMark);
  }

  String described() {
    return switch (kind) {
      case END -> "the end";
      case TEXT -> "text in quotes";
      default -> "`" + span.text() + "`";
    };
  }
}
