package oddsmith.engine.rollout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import oddsmith.engine.Limits;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.OptionList;
import oddsmith.engine.runtime.RandomWords;
import oddsmith.engine.runtime.TraceRecorder;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.PartNames;
import oddsmith.engine.types.Type;

/**
 * Makes {@link SampledDecisions}: counts the situations, draws some, and goes back to weigh each.
 */
final class DecisionSampler {
  /** Traced games are slow, so counting gets only this fraction of the steps. */
  private static final int COUNTING_GETS_ONE_IN = 50;

  private static final int FEWEST_GAMES = 50;
  private static final int MOST_GAMES = 50_000;
  private static final int MOST_COUNTED = 200_000;
  private static final int FEWEST_POSITIONS = 20;
  private static final int FEWEST_ROLLOUTS = 200;
  private static final int MOST_ROLLOUTS = 20_000;

  /** Standard errors. Of options that are equal to one other, one in 400 seems to lose. */
  private static final double SHOWN_WORSE = 3;

  private final RolloutCode code;
  private final SituationPass situations;
  private final TrialBlock block;
  private final DebugMachine machine;
  private final ChoiceLog log = new ChoiceLog();
  private final Scout scout;
  private final long seedKey;
  private long games;

  DecisionSampler(Program program, long seed) {
    code = new RolloutCode(program, 0);
    situations = new SituationPass(code.entry);
    block = new TrialBlock(program.reports());
    machine =
        (DebugMachine)
            CompiledProgram.of(situations.apply(), program.reports(), CompileMode.TRACED)
                .newMachine(block);
    machine.recordTo(new TraceRecorder(program.scenario(), 0, List.of()));
    scout = new Scout(code, log, List.of(), true);
    seedKey = RandomWords.seedKey(seed);
  }

  SampledDecisions sample(long steps) {
    DecisionCensus census = new DecisionCensus(situations);
    long spent = 0;
    while (games < FEWEST_GAMES
        || (games < MOST_GAMES
            && spent < steps / COUNTING_GETS_ONE_IN
            && census.size() < MOST_COUNTED)) {
      play(++games, census);
      spent += 1 + machine.stepsSpent();
    }
    double affordable = (double) steps * games / spent;
    List<DecisionCensus.Drawn> drawn =
        census.draw((int) Math.max(FEWEST_POSITIONS, Math.sqrt(affordable) / 4));
    long options = drawn.stream().mapToLong(one -> one.count().taken.length).sum();
    int widest = drawn.stream().mapToInt(one -> one.count().taken.length).max().orElse(1);
    int most = Math.min(MOST_ROLLOUTS, Limits.ROLLOUTS_FOR_A_CHOICE / widest);
    int rollouts = (int) Math.max(FEWEST_ROLLOUTS, Math.min(most, affordable / (double) options));
    PairedRace race = new PairedRace(rollouts, code.goal.highest());
    List<DecisionState> states = new ArrayList<>();
    for (DecisionCensus.Drawn one : drawn) {
      log.clear();
      scout.follow(seedKey, one.count().trial);
      play(
          one.count().trial,
          (seat, open) -> {
            if (log.choices() == one.count().choicesBefore) {
              states.add(weigh(one, seat, open, race));
            }
            log.add(open.size(), open);
          });
    }
    return new SampledDecisions(List.copyOf(states), games, census.size(), rollouts);
  }

  private void play(long trial, Chooser watcher) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    machine.chooseWith(watcher);
    block.start(1);
    Diagnostic failure = machine.attempt(seedKey, trial, 0);
    if (failure != null) {
      throw new DiagnosticException(failure);
    }
  }

  private DecisionState weigh(
      DecisionCensus.Drawn drawn, int seat, OptionList open, PairedRace race) {
    DecisionCensus.Count count = drawn.count();
    long key = SplitMix64.fold(seedKey, count.key);
    PairedRace.Scorer scorer =
        (option, round) -> {
          scout.play(option, SplitMix64.fold(key, round), Chooser.HABIT);
          return scout.resultFor(seat);
        };
    try {
      race.run(open.size(), scorer, SHOWN_WORSE, false);
    } catch (DiagnosticException failure) {
      throw scout.explained(failure, seat, open);
    }
    double seen = (double) Arrays.stream(count.taken).sum();
    List<DecisionState.Option> options = new ArrayList<>();
    for (int i = 0; i < open.size(); i++) {
      double habit = seen == 0 ? 1.0 / open.size() : (double) count.taken[i] / seen;
      options.add(new DecisionState.Option(open.valueAt(i), race.mean(i), race.loss(i), habit));
    }
    Map<String, Datum> variables = new LinkedHashMap<>();
    situations.namedValues(open).forEach((name, value) -> addScalars(name, value, variables));
    double reached = drawn.visits() / (double) games;
    return new DecisionState(open.decision(), seat, variables, options, reached, reached);
  }

  private static void addScalars(String name, Datum value, Map<String, Datum> variables) {
    if (value.type().isScalar()) {
      variables.putIfAbsent(name, value);
      return;
    }
    List<Datum> parts = value.parts();
    if (value.type() instanceof Type.ListType) {
      variables.putIfAbsent(PartNames.size(name), new Datum(Type.INT, parts.size()));
    }
    for (int i = 0; i < parts.size(); i++) {
      addScalars(PartNames.part(name, value.type(), i), parts.get(i), variables);
    }
  }
}
