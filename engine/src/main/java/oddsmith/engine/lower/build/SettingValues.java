package oddsmith.engine.lower.build;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Setting;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** Reads the value that a user or an {@code expect} gives a setting, and checks its range. */
public final class SettingValues {
  private SettingValues() {}

  /** The value after one change, to the whole of it or to one entry. */
  public static Datum apply(Setting setting, Datum value, Span target, Span text, Lowerer lowerer) {
    if (setting.kind() == Setting.Kind.PLAY && setting.type().equals(Play.TYPE)) {
      return play(text).datum();
    }
    Part part = part(target(target, value.type(), lowerer), setting, value, lowerer);
    Type type = part.value().type();
    Expression written =
        labelled(text, type, lowerer).orElseGet(() -> Parser.parseExpression(text));
    if (written instanceof Expression.Identifier word && type.equals(Type.BOOL)) {
      throw new DiagnosticException(
          text,
          "`" + setting.name() + "` is true or false, so it can't be `" + word.text() + "`",
          "write `true` or `false`");
    }
    int[] replacement = lowerer.constant(written, type, "a setting").cells();
    int[] cells = value.cells();
    System.arraycopy(replacement, 0, cells, part.offset(), replacement.length);
    return new Datum(value.type(), cells);
  }

  /** An entry may go by its member's label, as in {@code cost[Orc Boyz]}. */
  private static Expression target(Span target, Type type, Lowerer lowerer) {
    int open = target.start() + target.text().indexOf('[');
    if (type instanceof Type.ArrayType array
        && array.index() != null
        && target.text().matches(".+\\[[^\\[]+]")) {
      Span name = new Span(target.file(), target.start(), open);
      Span key = new Span(target.file(), open + 1, target.end() - 1);
      Optional<Expression> member = labelled(key, array.index(), lowerer);
      if (member.isPresent()) {
        return new Expression.Index(
            new Expression.Identifier(name.text(), name), member.get(), target);
      }
    }
    return Parser.parseExpression(target);
  }

  /** The member with this label, unless the text is a name that the rules know. */
  private static Optional<Expression> labelled(Span text, Type type, Lowerer lowerer) {
    String label = text.text().strip();
    if (!(type instanceof Type.EnumType members)
        || members.indexOf(label) >= 0
        || lowerer.isDeclared(label)) {
      return Optional.empty();
    }
    return new MemberLabels(members)
        .find(label).stream()
            .<Expression>mapToObj(
                place -> new Expression.Identifier(members.members().get(place).name(), text))
            .findFirst();
  }

  /** Reads a value of {@code plays}. None of the pack's own names has a say in it. */
  public static Play play(Span text) {
    String word = text.text().strip();
    int member = Play.TYPE.indexOf(word.toLowerCase(Locale.ROOT));
    if (member < 0) {
      throw new DiagnosticException(
          Diagnostic.error(text, "`plays` can't be `" + word + "`")
              .suggestOrList(word, Play.TYPE.names()));
    }
    return Play.of(new Datum(Play.TYPE, member));
  }

  /** Some of a setting's value, and the cell that it starts at. */
  private record Part(Datum value, int offset) {}

  /** The part of a setting that a target names. A list has only the entries that it holds. */
  private static Part part(Expression target, Setting setting, Datum whole, Lowerer lowerer) {
    if (!(target instanceof Expression.Index index)) {
      return new Part(whole, 0);
    }
    Part owner = part(index.owner(), setting, whole, lowerer);
    Type type = owner.value().type();
    if (Types.itemOf(type) == null) {
      throw new DiagnosticException(
          target.span(),
          "`" + index.owner().span().text() + "` isn't a table, so it has no entries to set");
    }
    Type members = type instanceof Type.ArrayType array ? array.index() : null;
    int key =
        lowerer.constant(index.index(), members == null ? Type.INT : members, "an index").scalar();
    int first = members == null ? 1 : 0;
    List<Datum> entries = owner.value().parts();
    if (key < first || key - first >= entries.size()) {
      throw new DiagnosticException(
          index.index().span(),
          "`" + setting.name() + "` has no entry " + key,
          entries.isEmpty()
              ? "it is empty, so give the whole list: `" + setting.name() + "=[...]`"
              : "its entries are 1 to " + entries.size());
    }
    Datum entry = entries.get(key - first);
    int countCell = type instanceof Type.ListType ? 1 : 0;
    return new Part(entry, owner.offset() + countCell + (key - first) * entry.type().size());
  }

  public static void requireInRange(Setting setting, Datum value, Span where) {
    Range range = setting.range();
    if (range == null) {
      return;
    }
    if (Types.itemOf(value.type()) != null) {
      value.parts().forEach(part -> requireInRange(setting, part, where));
    } else if (!value.type().equals(Type.INT)) {
      throw new DiagnosticException(
          setting.span(),
          "only a number can have a range, and `"
              + setting.name()
              + "` is "
              + TypeErrors.describe(value.type()));
    } else if (!range.contains(value.scalar())) {
      Diagnostic error =
          Diagnostic.error(
              where,
              "`"
                  + setting.name()
                  + "` can't be "
                  + value
                  + ": its range is "
                  + range.low()
                  + ".."
                  + range.high());
      throw new DiagnosticException(
          where.file().equals(setting.span().file()) && where.line() == setting.span().line()
              ? error
              : error.see(setting.span(), "declared here"));
    }
  }
}
