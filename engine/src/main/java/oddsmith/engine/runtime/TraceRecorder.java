package oddsmith.engine.runtime;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Records the calls and steps of a trial in debug mode, and forces its dice. */
public final class TraceRecorder {
  private static final int CALLS_SHOWN = 4;

  /**
   * The average size, in characters, that is allowed for a step. If steps are larger, fewer are
   * kept.
   */
  private static final int SIZE_OF_A_STEP = 50;

  private final int mostSteps;
  private final String scenario;
  private final List<TraceStep> steps = new ArrayList<>();
  private final List<Stmt.Call> calls = new ArrayList<>();
  private final List<ForcedRoll> forced = new ArrayList<>();
  private final List<Integer> thrown = new ArrayList<>();
  private final List<ForcedRoll> forcedAtStart;
  private final List<Shown> shows = new ArrayList<>();
  private IntStream.Builder cells = IntStream.builder();
  private long cellsShown;
  private long stepsLeftOut;
  private long sizeKept;
  private boolean forcing;

  /** Makes a recorder that keeps at most so many steps, which may be none. */
  public TraceRecorder(String scenario, int mostSteps, List<ForcedRoll> forcedAtStart) {
    this.scenario = scenario;
    this.mostSteps = mostSteps;
    this.forcedAtStart = forcedAtStart;
  }

  public List<TraceStep> steps() {
    return steps;
  }

  public List<Shown> shows() {
    return shows;
  }

  public long stepsLeftOut() {
    return stepsLeftOut;
  }

  /** The error, with the calls that led to it. */
  public Diagnostic withCalls(Diagnostic error) {
    Diagnostic located = error;
    Set<Span> shown = new HashSet<>();
    for (int i = calls.size() - 1; i >= 0 && shown.size() < CALLS_SHOWN; i--) {
      Stmt.Call call = calls.get(i);
      if (shown.add(call.span())) {
        located = located.note("in `" + call.routine().name() + "`, called at " + call.span());
      }
    }
    return located;
  }

  /** A forced roll is still a roll to come, which a player who looks ahead must not see. */
  void stopForcing() {
    forcing = false;
    forced.clear();
  }

  void startTrial() {
    forcing = true;
    calls.clear();
    forced.clear();
    thrown.clear();
    if (!forcedAtStart.isEmpty()) {
      forced.addAll(forcedAtStart);
    }
  }

  void enter(Stmt.Call call) {
    calls.add(call);
  }

  void leave() {
    calls.remove(calls.size() - 1);
  }

  void force(Stmt.Force force, int face) {
    if (forced.size() == Limits.FORCED_ROLLS) {
      throw new DiagnosticException(
          Diagnostic.error(
              force.span(),
              "more than the limit of "
                  + Spelling.number(Limits.FORCED_ROLLS)
                  + " forced rolls are waiting"));
    }
    if (forcing) {
      forced.add(new ForcedRoll(force.stream(), face));
    }
  }

  /** What a die shows: the face that it fell on, unless a forced roll is waiting for it. */
  int die(FlatDiceTerm term, int sides, int face) {
    if (term.roll.quiet()) {
      return face;
    }
    int shown = forced.isEmpty() ? face : takeForced(term, sides, face);
    if (!isFull() && thrown.size() < Limits.DICE_IN_A_TERM) {
      thrown.add(shown);
    }
    return shown;
  }

  private int takeForced(FlatDiceTerm term, int sides, int face) {
    int next = indexOfForced(term.roll.hand().stream());
    next = next >= 0 ? next : indexOfForced(null);
    if (next < 0) {
      return face;
    }
    int wanted = forced.remove(next).face();
    if (term.faces.length == 0
        ? wanted < 1 || wanted > sides
        : !term.roll.term().faces().contains(wanted)) {
      throw new DiagnosticException(
          Diagnostic.error(
              term.roll.span(), "this die is forced to show " + wanted + ", but has no such face"));
    }
    return wanted;
  }

  private int indexOfForced(@Nullable String rule) {
    for (int i = 0; i < forced.size(); i++) {
      if (Objects.equals(forced.get(i).rule(), rule)) {
        return i;
      }
    }
    return -1;
  }

  void rolled(Stmt.Roll roll, int result) {
    if (!roll.quiet() && hasRoom()) {
      DiceTerm term = roll.term();
      Type type = term.reading() instanceof DiceTerm.Sum ? term.faceType() : Type.INT;
      Datum value = term.reading() instanceof DiceTerm.Sorted ? null : new Datum(type, result);
      // The numbers behind an enum's members would mean nothing to a reader.
      List<Integer> dice = term.faceType().equals(Type.INT) ? List.copyOf(thrown) : List.of();
      add(TraceStep.Kind.ROLL, roll.span(), roll.span().text(), dice, value);
      thrown.clear();
    }
  }

  void log(TraceEvent event, int[] values) {
    if (event.kind() == TraceEvent.Kind.CELL) {
      cells.add(values[0]);
    } else if (event.kind() == TraceEvent.Kind.SHOW) {
      show(event, values);
    } else if (!repeatsItsRow(event, values) && hasRoom()) {
      Type shown = event.shown();
      Datum value = shown == null ? null : new Datum(shown, values.clone());
      add(
          TraceStep.Kind.valueOf(event.kind().name()),
          event.span(),
          event.wording().of(values),
          List.of(),
          value);
    }
  }

  /** A row "Avast!" that gives the member `avast` has said so already. */
  private boolean repeatsItsRow(TraceEvent event, int[] values) {
    if (event.kind() != TraceEvent.Kind.RESULT
        || !(event.shown() instanceof Type.EnumType type)
        || steps.isEmpty()) {
      return false;
    }
    TraceStep last = steps.get(steps.size() - 1);
    return last.kind() == TraceStep.Kind.ROW
        && letters(last.text()).equalsIgnoreCase(letters(new Datum(type, values).label()));
  }

  private static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private void show(TraceEvent event, int[] values) {
    Datum value = new Datum(Objects.requireNonNull(event.shown()), cells.build().toArray());
    cells = IntStream.builder();
    cellsShown += value.type().size();
    if (shows.size() == Limits.SHOWS_IN_A_TRACE || cellsShown > Limits.MEMORY_SIZE) {
      throw new DiagnosticException(
          Diagnostic.error(
              event.span(),
              "a trace can show at most "
                  + Spelling.number(Limits.SHOWS_IN_A_TRACE)
                  + " values, with "
                  + Spelling.number(Limits.MEMORY_SIZE)
                  + " numbers between them"));
    }
    shows.add(
        new Shown(
            event.wording().of(values),
            values[values.length - 1],
            value,
            steps.size(),
            event.span()));
  }

  boolean keepsSteps() {
    return mostSteps > 0;
  }

  /** There is a worth for each option, or none at all. */
  void weighed(Decision decision, List<Datum> options, List<OptionWorth> worths) {
    for (int i = 0; i < worths.size(); i++) {
      if (hasRoom()) {
        String label = options.get(i).label();
        add(TraceStep.Kind.OPTION, decision.span(), label, List.of(), null, worths.get(i));
      }
    }
  }

  void reported(Stmt.ReportValue report, int key, int value) {
    if (hasRoom()) {
      Figure figure = new Figure(report.report(), key);
      add(TraceStep.Kind.REPORT, report.span(), figure.name(), List.of(), figure.outcome(value));
    }
  }

  private boolean hasRoom() {
    stepsLeftOut += isFull() ? 1 : 0;
    return !isFull();
  }

  private boolean isFull() {
    return steps.size() >= mostSteps || sizeKept >= (long) mostSteps * SIZE_OF_A_STEP;
  }

  private void add(
      TraceStep.Kind kind, Span span, String text, List<Integer> dice, @Nullable Datum value) {
    add(kind, span, text, dice, value, null);
  }

  private void add(
      TraceStep.Kind kind,
      Span span,
      String text,
      List<Integer> dice,
      @Nullable Datum value,
      @Nullable OptionWorth worth) {
    String rule = calls.isEmpty() ? scenario : calls.get(calls.size() - 1).routine().name();
    sizeKept += rule.length() + text.length() + 5L * dice.size();
    steps.add(new TraceStep(kind, rule, calls.size(), span, text, dice, value, worth));
  }
}
