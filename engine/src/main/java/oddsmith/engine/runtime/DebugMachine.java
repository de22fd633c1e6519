package oddsmith.engine.runtime;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.library.LibraryException;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/** A machine that explains its failures, and can trace and force its dice. It is not fast. */
public abstract class DebugMachine extends Machine {
  private TraceRecorder recorder = new TraceRecorder("", 0, List.of());

  /** The steps spent at each site since its loop began, to find the loop to blame. */
  private final int[] spentAt;

  /** The site of the last library call. */
  int librarySite;

  DebugMachine(ProgramImage image, TrialBlock block) {
    super(image, block);
    spentAt = new int[sites.length];
  }

  public final void recordTo(TraceRecorder newRecorder) {
    recorder = newRecorder;
    pool.recordTo(newRecorder);
  }

  /** Plays one lane, and gives the error that stopped it, if one did. */
  public final @Nullable Diagnostic attempt(long seedKey, long firstTrial, int onlyLane) {
    recorder.startTrial();
    Arrays.fill(spentAt, 0);
    try {
      play(seedKey, firstTrial, onlyLane, onlyLane + 1);
      return null;
    } catch (DiagnosticException failure) {
      return recorder.withCalls(failure.diagnostics().get(0));
    } catch (LibraryException refusal) {
      return recorder.withCalls(
          Diagnostic.error((Span) sites[librarySite], String.valueOf(refusal.getMessage())));
    }
  }

  @Override
  public final void changeLuck(long newSalt) {
    super.changeLuck(newSalt);
    recorder.stopForcing();
  }

  @Override
  final void narrow(int seat, OptionList open) {
    if (!recorder.keepsSteps()) {
      super.narrow(seat, open);
      return;
    }
    List<Datum> offered = IntStream.range(0, open.size()).mapToObj(open::valueAt).toList();
    super.narrow(seat, open);
    recorder.weighed(open.decision(), offered, chooser.lastWorths());
  }

  final void startLoop(int site) {
    spentAt[site] = 0;
  }

  @Override
  final void spend(int steps, int site) {
    spentAt[site]++;
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      int blamed = site;
      for (int other = 0; other < spentAt.length; other++) {
        blamed =
            isLoop(other)
                    && (!isLoop(blamed) || spentAt[other] > spentAt[blamed])
                    && spentAt[other] * 100L > spentAt[site]
                ? other
                : blamed;
      }
      throw new DiagnosticException(Faults.tooManySteps(spanOf(sites[blamed])));
    }
  }

  private boolean isLoop(int site) {
    return sites[site] instanceof Stmt.Loop;
  }

  private static Span spanOf(Object site) {
    if (site instanceof Stmt.Solve solve) {
      return solve.span();
    }
    return site instanceof Stmt.Loop loop
        ? loop.span()
        : site instanceof FlatDiceTerm term ? term.roll.span() : (Span) site;
  }

  final int operate(int left, int right, int site) {
    Expr.Binary operation = (Expr.Binary) sites[site];
    long result = operation.op().apply(left, right);
    if (!Op.fits(result)) {
      throw new DiagnosticException(Faults.arithmetic(operation, left, right));
    }
    return (int) result;
  }

  final int checkRange(int value, int low, int high, int site) {
    if (value < low || value > high) {
      throw new DiagnosticException(((Fault) sites[site]).describe(value, low, high));
    }
    return value;
  }

  final RuntimeException failure(int site) {
    Stmt.Fail fail = (Stmt.Fail) sites[site];
    return new DiagnosticException(
        fail.fault().describe(Arrays.copyOf(operands, fail.values().size())));
  }

  @Override
  final int roll(long word, int list, int site) {
    int result = super.roll(word, list, site);
    recorder.rolled(((FlatDiceTerm) sites[site]).roll, result);
    return result;
  }

  final void force(int face, int site) {
    recorder.force((Stmt.Force) sites[site], face);
  }

  final void log(int site) {
    Stmt.Log log = (Stmt.Log) sites[site];
    recorder.log(log.event(), Arrays.copyOf(operands, log.values().size()));
    if (log.event().kind() == TraceEvent.Kind.CHOSEN) {
      chooser.chose(Arrays.copyOfRange(operands, 1, log.values().size()));
    }
  }

  final void calling(int site) {
    recorder.enter((Stmt.Call) sites[site]);
  }

  final void returned() {
    recorder.leave();
  }

  final void reportAt(int key, int value, int site) {
    Stmt.ReportValue report = (Stmt.ReportValue) sites[site];
    long[] column = block.columnFor(report.report().index(), key);
    if (column == null) {
      throw new DiagnosticException(Faults.tooManyKeys(report.span()));
    }
    if (column[lane] != TrialBlock.ABSENT) {
      throw new DiagnosticException(
          Faults.reportedTwice(report.span(), new Figure(report.report(), key).name()));
    }
    column[lane] = value;
    recorder.reported(report, key, value);
  }
}
