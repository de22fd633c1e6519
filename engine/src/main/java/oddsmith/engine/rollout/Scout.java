package oddsmith.engine.rollout;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.runtime.OptionList;
import oddsmith.engine.runtime.TraceRecorder;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * Plays rollouts. A trial's state lies in JVM frames and in libraries, and can't be copied. But it
 * follows from the trial's number and its choices, so a second machine replays those up to the
 * choice in hand, changes its luck there, and plays on.
 */
final class Scout implements Chooser {
  private final RolloutCode code;
  private final ChoiceLog past;
  private final List<ForcedRoll> forced;
  private final TrialBlock block;

  /** Null if all rollouts are played in debug mode. */
  private final @Nullable Machine fast;

  private @Nullable DebugMachine debug;
  private Machine playing;
  private long seedKey;
  private long trial;

  private int option;
  private long salt;
  private Chooser later = Chooser.HABIT;
  private int cursor;
  private boolean arrived;

  Scout(RolloutCode code, ChoiceLog past, List<ForcedRoll> forced, boolean optimised) {
    this.code = code;
    this.past = past;
    this.forced = forced;
    block = new TrialBlock(code.program.reports());
    fast =
        optimised && forced.isEmpty() && !code.forcesRolls() ? code.fast().newMachine(block) : null;
    playing = fast != null ? fast : debug();
    playing.chooseWith(this);
  }

  void follow(long realSeedKey, long realTrial) {
    seedKey = realSeedKey;
    trial = realTrial;
  }

  /**
   * Plays a rollout that takes the option at an index of the choice in hand.
   *
   * @param dice any number, from which all the chance to come follows
   * @param laterChoices makes the choices after that one
   */
  void play(int index, long dice, Chooser laterChoices) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    option = index;
    salt = dice;
    later = laterChoices;
    if (fast == null) {
      playInDebugMode();
      return;
    }
    try {
      begin(fast).play(seedKey, trial, 0, 1);
    } catch (RuntimeException unexplained) {
      playInDebugMode();
    }
  }

  private void playInDebugMode() {
    Diagnostic failure = begin(debug()).attempt(seedKey, trial, 0);
    if (failure != null) {
      throw new DiagnosticException(failure);
    }
  }

  private <M extends Machine> M begin(M machine) {
    playing = machine;
    block.start(1);
    return machine;
  }

  private DebugMachine debug() {
    if (debug == null) {
      debug = (DebugMachine) code.debug().newMachine(block);
      debug.recordTo(new TraceRecorder(code.program.scenario(), 0, forced));
      debug.chooseWith(this);
    }
    return debug;
  }

  /** The failure of the last rollout, with a note of the real game's choice that it was for. */
  DiagnosticException explained(DiagnosticException failure, int seat, OptionList options) {
    Decision decision = options.decision();
    String note =
        "this came up in a game played out in thought, to try `%s` for %s at %s"
            .formatted(options.valueAt(option).label(), decision.seatLabel(seat), decision.span());
    return new DiagnosticException(failure.diagnostics().get(0).note(note));
  }

  /** What the last rollout reported for the seat's goal. */
  int resultFor(int seat) {
    long[] column = block.columnFor(code.goal.report().index(), code.goal.keyOf(seat));
    if (Objects.requireNonNull(column)[0] == TrialBlock.ABSENT) {
      throw new DiagnosticException(code.goal.unreported(seat));
    }
    return (int) column[0];
  }

  /** Makes the rest of the rollout under way follow from this number. */
  void changeLuck(long dice) {
    playing.changeLuck(dice | 1);
  }

  @Override
  public void startTrial(long sameSeedKey, long sameTrial) {
    cursor = 0;
    arrived = false;
    later.startTrial(sameSeedKey, sameTrial);
  }

  @Override
  public void narrow(int seat, OptionList options) {
    if (arrived) {
      later.narrow(seat, options);
    } else if (past.hasEntryAt(cursor)) {
      cursor = past.replay(cursor, options);
    } else {
      arrived = true;
      changeLuck(salt);
      options.keepOnly(option);
    }
  }
}
