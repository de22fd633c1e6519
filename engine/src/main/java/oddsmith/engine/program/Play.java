package oddsmith.engine.program;

import java.util.Locale;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/** How well a seat plays, weakest first: the values of the setting {@code plays}. */
public enum Play {
  RANDOM,
  HABIT,
  THINK,
  BEST;

  /** The type of the setting. */
  public static final Type.EnumType TYPE =
      new Type.EnumType(
          "plays",
          Stream.of(values())
              .map(play -> new Type.Member(play.written(), Spelling.inWords(play.written()), ""))
              .toList());

  public static Play of(Datum value) {
    return valueOf(value.written().toUpperCase(Locale.ROOT));
  }

  public Datum datum() {
    return new Datum(TYPE, TYPE.indexOf(written()));
  }

  /** As {@code --set} takes it. */
  public String written() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it looks ahead to the goal. */
  public boolean looksAhead() {
    return this == THINK || this == BEST;
  }
}
