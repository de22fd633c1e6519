package oddsmith.engine.lower;

import java.util.Objects;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.SettingValues;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Gives each input, param and ruling its value: the default, or what the user set. */
record SettingResolver(Settings changes) {

  Setting param(String name, Declaration.Param param, Setting.Kind kind, RoutineContext routine) {
    Type type = param.type() == null ? null : routine.type(param.type());
    Range range = param.range() == null ? null : range(param.range(), routine);
    // A table's default may not fit a size that has been set, and needn't if it is replaced.
    boolean replaced =
        type != null
            && !type.isScalar()
            && changes.changes().stream()
                .filter(c -> c.name().equals(name))
                .limit(1)
                .anyMatch(c -> c.target().equals(name));
    Datum initial =
        param.value() == null || replaced
            ? Datum.initial(Objects.requireNonNull(type))
            : routine.constant(param.value(), type, "a default");
    Setting setting =
        changed(
            new Setting(
                name,
                kind,
                param.text(),
                range,
                leeway(param, initial, routine),
                param.assumed(),
                initial,
                false,
                param.name().span()),
            routine);
    if (!setting.changed()) {
      if (range != null && param.value() instanceof Expression.FromSheet from) {
        SheetLowerer.requireInRange(from, initial, range);
      }
      SettingValues.requireInRange(
          setting, initial, param.value() == null ? setting.span() : param.value().span());
    }
    return setting;
  }

  Setting ruling(Symbol symbol, Type readings, RoutineContext routine) {
    Declaration.Ruling ruling = (Declaration.Ruling) symbol.declaration();
    Span span = ruling.name().span();
    Datum first = Datum.initial(readings);
    return changed(
        new Setting(
            symbol.name(),
            Setting.Kind.RULING,
            ruling.question(),
            null,
            null,
            ruling.assumed(),
            first,
            false,
            span),
        routine);
  }

  Setting changed(Setting setting, Lowerer routine) {
    Datum value = setting.value();
    Span last = null;
    for (Settings.Change change : changes.changes()) {
      if (change.name().equals(setting.name())) {
        SourceFile text = new SourceFile("setting", change.toString());
        Span target = new Span(text, 0, Math.min(change.target().length(), text.text().length()));
        last =
            new Span(text, Math.min(target.end() + 1, text.text().length()), text.text().length());
        value = SettingValues.apply(setting, value, target, last, routine);
      }
    }
    if (last == null) {
      return setting;
    }
    SettingValues.requireInRange(setting, value, last);
    return new Setting(
        setting.name(),
        setting.kind(),
        setting.description(),
        setting.range(),
        setting.leeway(),
        setting.assumed(),
        value,
        true,
        setting.span());
  }

  private static @Nullable Integer leeway(
      Declaration.Param param, Datum value, RoutineContext routine) {
    Expression written = param.leeway();
    if (written == null) {
      return null;
    } else if (!param.assumed()) {
      throw new DiagnosticException(
          written.span(),
          "`give or take` is for the modeller's guesses",
          "declare it with `assume param`, or leave these words out");
    } else if (value.type().isScalar() && !value.type().equals(Type.INT)) {
      throw new DiagnosticException(
          written.span(),
          "`give or take` is for numbers",
          "leave it out: every value of this guess is tried");
    }
    int leeway = routine.constant(written, Type.INT, "`give or take`").scalar();
    if (leeway < 0) {
      throw new DiagnosticException(
          written.span(), "`give or take` can't be negative", "it goes both ways already");
    }
    return leeway;
  }

  private static Range range(Expression.RangeLiteral written, RoutineContext routine) {
    Range range =
        new Range(
            routine.constant(written.low(), Type.INT, "a range").scalar(),
            routine.constant(written.high(), Type.INT, "a range").scalar());
    if (range.size() == 0) {
      throw new DiagnosticException(
          written.span(), "this range is empty", "put the smaller end first");
    }
    return range;
  }
}
