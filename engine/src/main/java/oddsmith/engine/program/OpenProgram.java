package oddsmith.engine.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * A scenario in which some settings are open: they are read from memory, and not folded into the
 * code. It plays the same trials as any {@link Program} that it {@link #fits}. It can be sampled,
 * but is not solved, analysed or traced.
 *
 * @param slots the open settings, and the settings and constants that are worked out from them
 * @param assumed the static values that are folded into it
 */
public record OpenProgram(
    Routine entry, List<Report> reports, List<Slot> slots, StaticValues assumed) {
  /**
   * Where an open value is read from.
   *
   * @param site its place among a program's {@link StaticValues}
   * @param range what the code takes a scalar to lie in
   */
  public record Slot(Storage storage, Object site, Type type, Range range) {
    private Optional<Datum> valueIn(Program program) {
      return program
          .statics()
          .get(site, Datum.class)
          .filter(value -> value.type().equals(type))
          .filter(value -> !type.isScalar() || range.contains(value.scalar()));
    }
  }

  /** A program with nothing open, which fits only its own settings. */
  public static OpenProgram closed(Program program) {
    StaticValues settings = new StaticValues();
    program.settings().stream()
        .filter(setting -> setting.kind() != Setting.Kind.PLAY)
        .forEach(setting -> settings.put(setting.span(), setting.value()));
    settings.put(Players.class, program.players());
    return new OpenProgram(program.entry(), program.reports(), List.of(), settings);
  }

  /** Whether it can stand for this program, which must be of the same rulebook and scenario. */
  public boolean fits(Program program) {
    return assumed.holdIn(program.statics())
        && slots.stream().allMatch(slot -> slot.valueIn(program).isPresent())
        && reports.equals(program.reports());
  }

  /** What fills the slots for a program that it fits. */
  public Map<Storage, Datum> valuesIn(Program program) {
    Map<Storage, Datum> values = new HashMap<>();
    slots.forEach(slot -> values.put(slot.storage(), slot.valueIn(program).orElseThrow()));
    return values;
  }
}
