package oddsmith.engine.rollout;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.RoutineCopier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.runtime.OptionList;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/**
 * Makes a program show its situation at each choice, so that {@link Practice} knows one that it has
 * met. The situation is the state, and the place and live values of each call under way. They are
 * copied to one storage before optimising, so all kernels agree on which situations are the same.
 *
 * <p>It leaves out what libraries hold, and the outer calls of a rule that calls itself. Two
 * situations that differ only there share a lesson, which may be a poor one but is never foresight.
 */
final class SituationPass {
  /**
   * A routine's part of the storage starts with its length, which is 0 between calls, and a site.
   */
  private static final int HEADING = 2;

  private final Routine entry;
  private final Set<Routine> choosing;
  private final Set<Storage> state = new LinkedHashSet<>();
  private final int stateCells;

  /** The storage starts with the list of options, so that a chooser can find the rest. */
  private final int stateStart;

  private final Map<Routine, Part> parts = new LinkedHashMap<>();
  private final int[] starts;
  private final Storage shown;

  /** What each site shows, by its number. */
  private final List<List<Object>> sites = new ArrayList<>();

  private record Part(Routine routine, LiveValues live, int start) {}

  SituationPass(Routine entry) {
    this.entry = entry;
    List<Routine> routines = ControlFlow.reachableFrom(entry);
    choosing = ControlFlow.choosingAmong(routines);
    routines.forEach(routine -> Walk.statements(routine.body(), this::findState));
    stateCells = cellsOf(List.copyOf(state));
    stateStart =
        routines.stream()
            .flatMap(routine -> sitesOf(routine).stream())
            .mapToInt(site -> site instanceof Stmt.Choose choice ? listCells(choice) : 0)
            .max()
            .orElse(0);
    int end = stateStart + stateCells;
    for (Routine routine : routines) {
      if (choosing.contains(routine)) {
        Part part = new Part(routine, new LiveValues(routine), end);
        parts.put(routine, part);
        end +=
            HEADING
                + sitesOf(routine).stream()
                    .mapToInt(site -> cellsOf(keptAt(site, part)))
                    .max()
                    .orElse(0);
      }
    }
    starts = parts.values().stream().mapToInt(Part::start).toArray();
    shown = new Storage("", Storage.Kind.STATE, Math.max(1, end));
  }

  /** State that is only counted up, for a report that rollouts don't make, is left out. */
  private void findState(Stmt statement) {
    List<Storage> read = new ArrayList<>(Walk.storagesOf(statement));
    if (statement instanceof Stmt.Store || statement instanceof Stmt.Clear) {
      read.removeAll(List.of(Effects.of(statement).writes().get(0).storage()));
    }
    read.stream().filter(each -> each.kind() == Storage.Kind.STATE).forEach(state::add);
  }

  private boolean isSite(Stmt statement) {
    return statement instanceof Stmt.Choose choice
        ? choice.decision().worthThought()
        : statement instanceof Stmt.Call call && choosing.contains(call.routine());
  }

  private List<Stmt> sitesOf(Routine routine) {
    List<Stmt> found = new ArrayList<>();
    Walk.statements(routine.body(), found::add);
    found.removeIf(statement -> !isSite(statement));
    return found;
  }

  /** A callee shows what it may write. The cells of a result hold nothing yet. */
  private static List<Object> keptAt(Stmt site, Part part) {
    List<Object> kept = new ArrayList<>(part.live().after(site));
    if (site instanceof Stmt.Call call) {
      for (int i = 0; i < call.places().size(); i++) {
        Storage parameter = call.routine().storageParameters().get(i);
        Storage passed = call.places().get(i).storage();
        if (parameter.kind() == Storage.Kind.REFERENCE && parameter.size() == passed.size()) {
          kept.remove(passed);
        }
      }
    }
    List<Storage> parameters = part.routine().storageParameters();
    if (part.routine().givesBackCells()) {
      kept.remove(parameters.get(parameters.size() - 1));
    }
    return kept;
  }

  private static int listCells(Stmt.Choose choice) {
    return choice.options().storage().size();
  }

  private static int cellsOf(List<?> values) {
    return values.stream().mapToInt(each -> each instanceof Storage cells ? cells.size() : 1).sum();
  }

  /** An entry that plays the same trials, and whose choices {@link #keyOf} can be asked about. */
  Routine apply() {
    return RoutineCopier.copy(
        entry,
        routine -> {
          Part part = parts.get(routine);
          if (part == null) {
            return routine.body();
          }
          // Cells that are shown before they are written must not hold what another trial left.
          List<Stmt> body = new ArrayList<>();
          sitesOf(routine).stream()
              .flatMap(site -> keptAt(site, part).stream())
              .distinct()
              .forEach(
                  each -> {
                    if (each instanceof Storage own && own.kind() == Storage.Kind.LOCAL) {
                      body.add(new Stmt.Clear(Place.startOf(own), number(own.size())));
                    }
                  });
          body.addAll(showing(routine.body(), part));
          return body;
        });
  }

  private List<Stmt> showing(List<Stmt> body, Part part) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      if (!isSite(statement)) {
        out.add(Rewrite.bodies(statement, nested -> showing(nested, part)));
        continue;
      }
      List<Object> kept = keptAt(statement, part);
      out.add(new Stmt.Store(cell(part.start()), number(HEADING + cellsOf(kept))));
      out.add(new Stmt.Store(cell(part.start() + 1), number(sites.size())));
      sites.add(kept);
      show(kept, part.start() + HEADING, out);
      if (statement instanceof Stmt.Choose choice) {
        show(List.copyOf(state), stateStart, out);
        out.add(new Stmt.Copy(cell(0), choice.options(), number(listCells(choice))));
        out.add(
            new Stmt.Choose(
                choice.decision(), choice.seat(), cell(0), choice.items(), choice.span()));
        out.add(new Stmt.Copy(choice.options(), cell(0), number(listCells(choice))));
      } else {
        out.add(statement);
      }
      out.add(new Stmt.Store(cell(part.start()), Expr.ZERO));
    }
    return out;
  }

  private void show(List<?> values, int from, List<Stmt> out) {
    int at = from;
    for (Object value : values) {
      if (value instanceof Storage cells) {
        out.add(new Stmt.Copy(cell(at), Place.startOf(cells), number(cells.size())));
        at += cells.size();
      } else {
        out.add(new Stmt.Store(cell(at++), (Local) value));
      }
    }
  }

  private Place cell(int offset) {
    return new Place(shown, number(offset));
  }

  /** A 64-bit hash of the situation at a choice that is worth thought. */
  long keyOf(int seat, OptionList options) {
    long key = hash(SplitMix64.fold(options.size(), seat), options, stateStart, stateCells);
    for (int start : starts) {
      key = hash(key, options, start, options.cell(start));
    }
    return SplitMix64.mix(key);
  }

  /** The named values of that situation, the nearest rule's first and the state's last. */
  Map<String, Datum> namedValues(OptionList options) {
    Map<String, Datum> values = new LinkedHashMap<>();
    for (int start : starts) {
      if (options.cell(start) > 0) {
        name(sites.get(options.cell(start + 1)), options, start + HEADING, values);
      }
    }
    name(List.copyOf(state), options, stateStart, values);
    return values;
  }

  private static void name(
      List<?> shownThere, OptionList options, int from, Map<String, Datum> values) {
    int at = from;
    for (Object each : shownThere) {
      String name = each instanceof Storage own ? own.name() : ((Local) each).name();
      Type type = each instanceof Storage own ? own.type() : ((Local) each).type();
      int[] cells = IntStream.range(at, at + cellsOf(List.of(each))).map(options::cell).toArray();
      if (!name.isEmpty() && type != null) {
        values.putIfAbsent(name, new Datum(type, cells));
      }
      at += cells.length;
    }
  }

  private static long hash(long start, OptionList options, int from, int cells) {
    long key = start;
    for (int at = from; at < from + cells; at++) {
      key = Long.rotateLeft((key + options.cell(at)) * SplitMix64.GOLDEN, 29);
    }
    return key;
  }
}
