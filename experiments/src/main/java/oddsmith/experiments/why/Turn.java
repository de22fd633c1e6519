package oddsmith.experiments.why;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;

/** A dial, set to another value. */
public record Turn(Dial dial, Datum value) {
  /** The turns as {@code --set} takes them. Fields of one record make one change. */
  public static Settings asSettings(List<Turn> turns) {
    Map<String, int[]> cells = new HashMap<>();
    Map<String, Settings.Change> changes = new LinkedHashMap<>();
    for (Turn turn : turns) {
      Setting setting = turn.dial.setting();
      int[] own = cells.computeIfAbsent(setting.name(), unused -> setting.value().cells());
      own[turn.dial.part().offset()] = turn.value.scalar();
      Dial.Part target = turn.dial.target();
      Datum value = new Datum(setting.type(), own).part(target.type(), target.offset());
      changes.put(target.name(), new Settings.Change(target.name(), value.written()));
    }
    return new Settings(List.copyOf(changes.values()));
  }

  /** {@code jumps[2]=10}. */
  public String written() {
    return dial.name() + "=" + value.written();
  }
}
