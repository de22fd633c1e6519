package oddsmith.engine.lower.build;

import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;

/** Types, and mismatches between them, in a designer's words. */
public final class TypeErrors {
  private TypeErrors() {}

  public static String describe(Type type) {
    if (type.equals(Type.INT)) {
      return "a number (`int`)";
    } else if (type.equals(Type.BOOL)) {
      return "true or false (`bool`)";
    } else if (type instanceof Type.EnumType) {
      return "a member of `" + type.written() + "`";
    } else if (type instanceof Type.RecordType) {
      return "a record `" + type.written() + "`";
    }
    return (type instanceof Type.ListType ? "a list `" : "an array `") + type.written() + "`";
  }

  public static Diagnostic mismatch(Span span, Type expected, Type found) {
    Diagnostic error =
        Diagnostic.error(
            span, "expected " + describe(expected) + ", but this is " + describe(found));
    String text = span.text().length() <= 30 && !span.text().contains("\n") ? span.text() : "...";
    if (expected.equals(Type.BOOL) && found.equals(Type.INT)) {
      return error.help(
          text.matches("[01]")
              ? "write `true` or `false`"
              : "compare it with something, as in `" + text + " >= 1`");
    }
    if (expected.equals(Type.INT) && found.equals(Type.BOOL)) {
      return error.help("`number(" + text + ")` is 1 for true and 0 for false");
    }
    if (expected.equals(Type.INT) && Type.INT.equals(Types.itemOf(found))) {
      return error.help("its total is `sum(" + text + ")`");
    }
    if (expected instanceof Type.EnumType enumType) {
      return error.help("choose from " + Spelling.list(enumType.names(), "or"));
    }
    return error;
  }
}
