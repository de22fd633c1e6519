package oddsmith.workbench.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.tuning.TuningProblem;
import org.jspecify.annotations.Nullable;

/**
 * A setting that a form offers to vary, with the values to try unless the designer says otherwise.
 *
 * @param value as {@code --over} names it
 * @param members all the values of a bool or an enum; empty for a number
 * @param picked those of the members that start ticked
 * @param run null unless it is a number
 */
public record Variable(
    String value,
    String label,
    String group,
    List<ToolField.Item> members,
    List<String> picked,
    @Nullable Steps run) {

  public static final String INPUTS = "Inputs";
  public static final String RULINGS = "Rulings";

  /** A number with no more values than this is taken through all of them. */
  private static final int FEW_VALUES = 8;

  /** Whole numbers, evenly spaced. */
  public record Steps(long from, long to, long step) {}

  /** What the values are wanted for. */
  public enum Purpose {
    /** A few, to chart. */
    SWEEP,
    /** All, to search. A whole table can be searched too. */
    SEARCH
  }

  /** The setting itself, or each entry of a table. None for a setting of any other shape. */
  static List<Variable> allOf(Setting setting, Purpose purpose, int mostPicked) {
    Datum value = setting.value();
    if (value.type().isScalar()) {
      String group =
          switch (setting.kind()) {
            case INPUT -> INPUTS;
            case PARAM -> "Params";
            case RULING -> RULINGS;
            case PLAY -> "Players";
          };
      Variable named =
          new Variable(setting.name(), setting.label(), group, List.of(), List.of(), null);
      return List.of(named.through(value, setting.range(), purpose, mostPicked));
    }
    boolean table = value.type() instanceof Type.ArrayType || value.type() instanceof Type.ListType;
    List<Datum> parts = table ? value.parts() : List.of();
    if (parts.isEmpty()
        || parts.size() > TuningProblem.MOST_KNOBS
        || !parts.get(0).type().isScalar()) {
      return List.of();
    }
    List<Variable> entries = new ArrayList<>();
    if (purpose == Purpose.SEARCH
        && (setting.range() != null || !parts.get(0).type().equals(Type.INT))) {
      entries.add(
          entry(setting, "*", "every entry")
              .through(parts.get(0), setting.range(), purpose, mostPicked));
    }
    Type.EnumType index = value.type() instanceof Type.ArrayType array ? array.index() : null;
    for (int place = 0; place < parts.size(); place++) {
      Datum key = index == null ? new Datum(Type.INT, place + 1) : new Datum(index, place);
      entries.add(
          entry(setting, key.written(), key.label())
              .through(parts.get(place), setting.range(), purpose, mostPicked));
    }
    return entries;
  }

  private static Variable entry(Setting table, String key, String words) {
    String label = table.label() + ", " + words;
    return new Variable(
        table.name() + "[" + key + "]", label, table.label(), List.of(), List.of(), null);
  }

  private Variable through(Datum now, @Nullable Range range, Purpose purpose, int mostPicked) {
    if (now.type().equals(Type.INT)) {
      return new Variable(
          value, label, group, members, picked, steps(now.scalar(), range, purpose));
    }
    List<ToolField.Item> all =
        now.type() instanceof Type.EnumType type
            ? type.members().stream()
                .map(one -> new ToolField.Item(one.name(), one.label()))
                .toList()
            : List.of(new ToolField.Item("false", "No"), new ToolField.Item("true", "Yes"));
    // Looking ahead is slow or out of reach in most games, so it has to be asked for.
    int ticked =
        now.type().equals(Play.TYPE) ? Play.TYPE.indexOf(Play.THINK.written()) : mostPicked;
    List<String> first = all.stream().limit(ticked).map(ToolField.Item::value).toList();
    return new Variable(value, label, group, all, first, null);
  }

  /** The whole range, or else five values around the present one. */
  private static Steps steps(long now, @Nullable Range range, Purpose purpose) {
    if (range != null && (purpose == Purpose.SEARCH || range.size() <= FEW_VALUES)) {
      return new Steps(range.low(), range.high(), 1);
    }
    long low = range != null ? range.low() : now > 0 ? 1 : Integer.MIN_VALUE;
    long high = range != null ? range.high() : Integer.MAX_VALUE;
    long span = now == 0 && range != null ? Math.min(range.size() / 10, 100) : Math.abs(now) / 4;
    long step = round(Math.min(span, (high - low) / 4));
    long roomAbove = (high - now) / step;
    long below = Math.min((now - low) / step, Math.max(2, 4 - roomAbove));
    long above = Math.min(roomAbove, 4 - below);
    return new Steps(now - below * step, now + above * step, purpose == Purpose.SEARCH ? 1 : step);
  }

  /** Down to 1, 2, 5, 10, 20 and so on. */
  private static long round(long step) {
    if (step >= 10) {
      return 10 * round(step / 10);
    }
    return step >= 5 ? 5 : step >= 2 ? 2 : 1;
  }

  public Variable withValuesOf(Variable other) {
    return new Variable(value, label, group, other.members, other.picked, other.run);
  }

  /** Whether the two can take the same values. */
  public boolean isLike(Variable other) {
    return members.equals(other.members) && Objects.equals(run, other.run);
  }
}
