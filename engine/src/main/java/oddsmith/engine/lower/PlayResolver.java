package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.SettingValues;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Gives a scenario that has choices its settings {@code plays} and {@code think_trials}. */
final class PlayResolver {
  private static final Range THINK_TRIALS = new Range(1, 1_000_000);

  /** What the two settings are called. */
  record Names(String plays, String thinkTrials) {}

  /** How the seats play, and the same as settings. */
  record Resolved(Players players, List<Setting> settings) {}

  private final List<ChoiceSurvey.Site> sites;
  private final @Nullable Goal goal;
  private final Lowerer lowerer;
  private final Span span;
  private final Names names;
  private final Settings changes;
  private final Type seatType;
  private final List<Integer> seats;
  private final Map<Integer, Play> exceptions = new TreeMap<>();
  private @Nullable Play forAll;

  PlayResolver(
      List<ChoiceSurvey.Site> sites,
      @Nullable Goal goal,
      Routine entry,
      Names names,
      Settings changes,
      Lowerer lowerer) {
    this.names = names;
    this.changes = changes;
    this.sites = sites;
    this.goal = goal;
    this.lowerer = lowerer;
    span = goal == null ? sites.get(0).choice().span() : goal.span();
    seatType = Seats.typeOf(sites, goal);
    boolean namesASeat =
        changes.changes().stream()
            .anyMatch(
                one -> one.name().equals(names.plays()) && !one.target().equals(names.plays()));
    seats = Seats.of(sites, goal, entry, namesASeat);
  }

  Resolved resolve() {
    changes.changes().stream().filter(one -> one.name().equals(names.plays())).forEach(this::apply);
    boolean anyHabit = sites.stream().anyMatch(site -> site.choice().habit() != null);
    Play usual = forAll != null ? forAll : anyHabit ? Play.HABIT : Play.BEST;
    Setting trials =
        new SettingResolver(changes)
            .changed(
                setting(
                    names.thinkTrials(),
                    "Games in which a seat that thinks tries each option",
                    THINK_TRIALS,
                    new Datum(Type.INT, Players.USUAL_THINK_TRIALS),
                    false),
                lowerer);
    Map<Integer, Play> unusual = new TreeMap<>(exceptions);
    unusual.values().removeIf(usual::equals);
    Players players =
        new Players(
            usual,
            Collections.unmodifiableMap(unusual),
            trials.value().scalar(),
            seatType,
            seats,
            sites.stream().anyMatch(site -> site.choice().careful()),
            false);
    if (goal == null && players.lookAhead()) {
      throw noGoal(sites.get(0).choice().span(), anyHabit || forAll != null);
    }
    List<Setting> settings = new ArrayList<>();
    settings.add(
        setting(
            names.plays(), "How well the choices are made", null, usual.datum(), forAll != null));
    Set<Integer> apart = new TreeSet<>(exceptions.keySet());
    apart.addAll(seats.size() > 1 ? seats : List.of());
    for (int seat : apart) {
      settings.add(
          setting(
              names.plays() + "[" + new Datum(seatType, seat) + "]",
              "",
              null,
              players.of(seat).datum(),
              exceptions.containsKey(seat)));
    }
    settings.add(trials);
    return new Resolved(players, settings);
  }

  static DiagnosticException noGoal(Span choice, boolean wasAsked) {
    Diagnostic error =
        Diagnostic.error(choice, "this can't be chosen well, because the scenario has no goal")
            .help(
                "name the report that players want, as in `goal highest won` or `goal lowest turns`");
    return new DiagnosticException(
        wasAsked ? error : error.help("or give a rule of thumb to follow, with `by`"));
  }

  private Setting setting(
      String name, String text, @Nullable Range range, Datum value, boolean changed) {
    return new Setting(name, Setting.Kind.PLAY, text, range, null, false, value, changed, span);
  }

  /** One seat's setting wins in any order, so that `plays` can vary against a fixed rival. */
  private void apply(Settings.Change change) {
    SourceFile text = new SourceFile("setting", change.toString());
    int length = text.text().length();
    Span target = new Span(text, 0, Math.min(change.target().length(), length));
    Span value = new Span(text, Math.min(target.end() + 1, length), length);
    Expression written = Parser.parseExpression(target);
    if (written instanceof Expression.Index index && !(index.owner() instanceof Expression.Index)) {
      exceptions.put(seat(index.index()), SettingValues.play(value));
    } else if (change.target().equals(change.name())) {
      forAll = SettingValues.play(value);

    } else {
      throw new DiagnosticException(
          target, "`plays` takes one seat", "write `plays=best`, or `plays[2]=best`");
    }
  }

  private int seat(Expression written) {
    Datum seat = lowerer.constant(written, seatType, "a seat");
    if (!seats.isEmpty() && !seats.contains(seat.scalar())) {
      List<String> known = seats.stream().map(one -> new Datum(seatType, one).written()).toList();
      throw new DiagnosticException(
          written.span(),
          "seat " + seat + " makes no choice in this scenario",
          (known.size() == 1 ? "the only seat that does is " : "the seats that do are ")
              + Spelling.list(known, "and"));
    }
    return seat.scalar();
  }
}
