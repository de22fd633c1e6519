package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Report;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** A name and the keys in square brackets after it, as a measure writes them. */
record WrittenFigure(Expression name, List<Expression> keys, Span span) {
  static WrittenFigure of(Expression written) {
    List<Expression> keys = new ArrayList<>();
    Expression name = written;
    while (name instanceof Expression.Index index) {
      keys.add(0, index.index());
      name = index.owner();
    }
    return new WrittenFigure(name, keys, written.span());
  }

  /** Which of the report's figures it means: see {@link KeyPatterns}. */
  @Nullable String pattern(Report report, Lowerer lowerer) {
    List<Type.Key> declared = report.keys();
    if (!keys.isEmpty() && keys.size() != declared.size()) {
      throw new DiagnosticException(
          declared.isEmpty()
              ? Diagnostic.error(span, "the report `" + report.name() + "` has no keys")
              : Diagnostic.error(
                      span,
                      "the report `"
                          + report.name()
                          + "` has "
                          + Spelling.counted(declared.size(), "key"))
                  .help("write `" + report.nameOfAll() + "`, with a value in place of any `*`"));
    }
    List<String> parts = new ArrayList<>();
    for (Expression key : keys) {
      Type type = declared.get(parts.size()).type();
      parts.add(
          key instanceof Expression.EveryKey
              ? KeyPatterns.EVERY
              : lowerer.constant(key, type, "a key").written());
    }
    String pattern = KeyPatterns.of(parts);
    if (KeyPatterns.namesOne(pattern) && KeyPatterns.figure(pattern, report).isEmpty()) {
      throw new DiagnosticException(Faults.pairedKeyTooLarge(span));
    }
    return pattern;
  }
}
