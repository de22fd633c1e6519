package oddsmith.engine.ir;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** A statement. It evaluates all its expressions before it changes anything. */
public sealed interface Stmt {
  <R> R accept(Visitor<R> visitor);

  /** A method for each kind of statement, so that the compiler finds every pass that omits one. */
  interface Visitor<R> {
    R visitAssign(Assign s);

    R visitStore(Store s);

    R visitCopy(Copy s);

    R visitClear(Clear s);

    R visitIf(If s);

    R visitSwitch(Switch s);

    R visitGuarded(Guarded s);

    R visitBlock(Block s);

    R visitBreak(Break s);

    R visitLoop(Loop s);

    R visitFor(For s);

    R visitCall(Call s);

    R visitSolve(Solve s);

    R visitLibraryCall(LibraryCall s);

    R visitRoll(Roll s);

    R visitNewHand(NewHand s);

    R visitNewLots(NewLots s);

    R visitDrawLot(DrawLot s);

    R visitChoose(Choose s);

    R visitLuck(Luck s);

    R visitForce(Force s);

    R visitReportValue(ReportValue s);

    R visitFail(Fail s);

    R visitTraced(Traced s);

    R visitLog(Log s);
  }

  /** Sets a variable. */
  record Assign(Local target, Expr value) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAssign(this);
    }
  }

  /** Sets a cell. */
  record Store(Place target, Expr value) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitStore(this);
    }
  }

  /** Copies cells. The two runs may overlap. */
  record Copy(Place target, Place source, Expr size) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCopy(this);
    }
  }

  /** Sets cells to zero. */
  record Clear(Place target, Expr size) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitClear(this);
    }
  }

  /** A two-way branch. */
  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIf(this);
    }
  }

  /** Runs the case whose ranges hold the value. Cases don't overlap. */
  record Switch(Expr value, List<Case> cases, List<Stmt> otherwise) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSwitch(this);
    }

    /** The statements that run for this value. */
    public List<Stmt> bodyFor(int number) {
      for (Case each : cases) {
        for (Range range : each.ranges()) {
          if (range.contains(number)) {
            return each.body();
          }
        }
      }
      return otherwise;
    }
  }

  /** One arm of a {@link Switch}. */
  record Case(List<Range> ranges, List<Stmt> body) {}

  /**
   * Predicated statements: they take effect only if the guard is 1, and are compiled with no
   * branch. Only if-conversion makes these. The body holds rolls of one fixed die, and reports with
   * no key.
   */
  record Guarded(Expr guard, List<Stmt> body) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGuarded(this);
    }
  }

  /**
   * A labelled block. The language's break, continue and return are all a {@link Break} from one.
   */
  record Block(Label label, List<Stmt> body) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBlock(this);
    }
  }

  /** Goes to the end of an enclosing block of the same routine. */
  record Break(Label label) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBreak(this);
    }
  }

  /** Repeats until a {@link Break} ends it. */
  record Loop(List<Stmt> body, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLoop(this);
    }
  }

  /**
   * Counts upwards, both ends included. The ends are read once; the body never sets the counter.
   */
  record For(Local counter, Expr from, Expr to, List<Stmt> body, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFor(this);
    }
  }

  /** Calls a routine, with a value for each parameter and a place for each storage parameter. */
  record Call(
      @Nullable Local target, Routine routine, List<Expr> values, List<Place> places, Span span)
      implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }
  }

  /**
   * Sets the target to the exact mean of a routine's result, times the scale, rounded down. The
   * routine touches no state and calls no library, and nothing is rolled.
   */
  record Solve(
      Local target, Routine routine, List<Expr> values, List<Place> places, Expr scale, Span span)
      implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSolve(this);
    }
  }

  /**
   * Calls a method of a Java library. Its number, list and text parameters take the values, lists
   * and texts in order. A list result goes to {@code listTarget}.
   */
  record LibraryCall(
      @Nullable Local target,
      @Nullable Place listTarget,
      LibraryRule rule,
      List<Expr> values,
      List<Place> lists,
      List<String> texts,
      Span span)
      implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLibraryCall(this);
    }
  }

  /**
   * Rolls a term. A quiet roll is the tool's own, as in a shuffle: not traced, and never forced.
   */
  record Roll(Local target, DiceTerm term, Hand hand, boolean quiet, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRoll(this);
    }
  }

  /** Empties a hand, so that its next die starts a new random word. Only the sampler cares. */
  record NewHand(Hand hand) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNewHand(this);
    }
  }

  /**
   * Takes the random word that breaks the ties of one {@code best} or {@code pick}. Only the
   * sampler cares.
   */
  record NewLots(Hand lots, Hand hand) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNewLots(this);
    }
  }

  /**
   * One step of reservoir sampling: sets the target to 1 with a chance of one in {@code rivals},
   * meaning that the latest of that many tied candidates becomes the choice, and else to 0. The
   * sampler hashes each {@code position} to a random priority, its lot, so that adding or removing
   * a candidate leaves the others in the same order. The {@code leader} is the position of the
   * choice so far.
   */
  record DrawLot(Local target, Hand lots, Expr position, Expr leader, Expr rivals) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDrawLot(this);
    }
  }

  /**
   * Lets a seat that looks ahead remove the options that it wouldn't take. The habit, which
   * follows, chooses among the rest. It always leaves one, keeps their order, rolls nothing, and
   * does nothing with fewer than two or for a seat that plays by habit or at random. What it
   * removes may depend on all the state, and on every live variable of every call under way.
   *
   * @param options a list of ints, with unused cells zero: 0 and 1 for no and yes, the values of a
   *     range or enum, or positions among the items
   * @param items the first item of the array or list that is chosen from, to word an option by
   */
  record Choose(Decision decision, Expr seat, Place options, @Nullable Place items, Span span)
      implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChoose(this);
    }
  }

  /**
   * Restarts every random stream from a key of its own, so that dice inside and outside don't shift
   * each other. To the exact evaluator it is just its body.
   */
  record Luck(String name, List<Expr> keys, List<Stmt> body, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLuck(this);
    }
  }

  /** Fixes what the next dice show: those of one stream, or any. Only the sampler can do this. */
  record Force(@Nullable String stream, List<Expr> rolls, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitForce(this);
    }
  }

  /** Records a result. A second one for the same report and key is an error. */
  record ReportValue(Report report, @Nullable Expr key, Expr value, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitReportValue(this);
    }
  }

  /** Ends the trial with an error. */
  record Fail(Fault fault, List<Expr> values) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFail(this);
    }
  }

  /** Runs only in a trace. It rolls nothing, and changes nothing that other statements read. */
  record Traced(List<Stmt> body) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTraced(this);
    }
  }

  /** Shows an event. It stands only inside {@link Traced}. */
  record Log(TraceEvent event, List<Expr> values) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLog(this);
    }
  }
}
