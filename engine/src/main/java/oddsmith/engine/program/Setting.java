package oddsmith.engine.program;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * An input, param or ruling, with the value that it has.
 *
 * @param description its text or question; may be empty
 * @param range the values allowed to an int, or to each int of a table
 * @param leeway how far a guessed int, or each of a table's, may be from the truth
 * @param assumed whether it is the modeller's guess
 * @param changed whether the value was set, rather than left at its default
 */
public record Setting(
    String name,
    Kind kind,
    String description,
    @Nullable Range range,
    @Nullable Integer leeway,
    boolean assumed,
    Datum value,
    boolean changed,
    Span span) {

  /** How it was declared. */
  public enum Kind {
    INPUT,
    PARAM,
    RULING,
    /** {@code plays}, one seat's {@code plays[2]}, or {@code think_trials}. */
    PLAY
  }

  /** Its name in words: "To hit", "Seat 2 plays". */
  public String label() {
    return Lineup.isOfOneSeat(this) ? Lineup.seatOf(this) + " plays" : Spelling.inWords(name);
  }

  public Type type() {
    return value.type();
  }

  /**
   * The setting that a target such as {@code jumps[2]} changes. One seat's {@code plays[2]} is a
   * setting in itself, which may not be listed until it is set.
   */
  public static Optional<Setting> changedBy(String target, List<Setting> settings) {
    String name = new Settings.Change(target, "").name();
    return settings.stream()
        .filter(one -> one.name.equals(name))
        .findFirst()
        .map(
            one ->
                one.kind == Kind.PLAY && one.type().equals(Play.TYPE) && !name.equals(target)
                    ? new Setting(
                        target.replace(" ", ""),
                        one.kind,
                        "",
                        null,
                        null,
                        false,
                        one.value,
                        false,
                        one.span)
                    : one);
  }

  /** How many values it can take; 0 for a table, and for an int with no range. */
  public long choiceCount() {
    if (type() instanceof Type.EnumType enumType) {
      return enumType.members().size();
    }
    if (type().equals(Type.BOOL)) {
      return 2;
    }
    return type().equals(Type.INT) && range != null ? range.size() : 0;
  }

  /** Every value that it can take, in order. Look at {@link #choiceCount} first. */
  public List<Datum> choices() {
    int first = range != null ? range.low() : 0;
    return LongStream.range(0, choiceCount())
        .mapToObj(i -> new Datum(type(), (int) (first + i)))
        .toList();
  }
}
