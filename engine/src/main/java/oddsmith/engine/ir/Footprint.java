package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement itself mentions and does, apart from the statements inside it. Each kind is
 * described here once, and the analyses ask through {@link Walk} and {@link Effects}.
 *
 * @param target the variable that it sets
 * @param places the places that it names, other than in a {@link Expr.Load}
 * @param values the expressions that it evaluates, other than the offsets of those places
 */
record Footprint(@Nullable Local target, List<Place> places, List<Expr> values, Effects effects) {
  private static final Footprint NONE = reading(List.of());
  private static final Finder FINDER = new Finder();

  static Footprint of(Stmt statement) {
    return statement.accept(FINDER);
  }

  private static Footprint reading(List<Expr> values) {
    return new Footprint(null, List.of(), values, Effects.NONE);
  }

  private static Footprint writing(Place target, List<Place> places, Expr value) {
    return new Footprint(null, places, List.of(value), Effects.writing(List.of(target), List.of()));
  }

  private static Footprint only(Effects effects) {
    return new Footprint(null, List.of(), List.of(), effects);
  }

  private static final class Finder implements Stmt.Visitor<Footprint> {
    @Override
    public Footprint visitAssign(Stmt.Assign s) {
      return new Footprint(s.target(), List.of(), List.of(s.value()), Effects.NONE);
    }

    @Override
    public Footprint visitStore(Stmt.Store s) {
      return writing(s.target(), List.of(s.target()), s.value());
    }

    @Override
    public Footprint visitCopy(Stmt.Copy s) {
      return writing(s.target(), List.of(s.target(), s.source()), s.size());
    }

    @Override
    public Footprint visitClear(Stmt.Clear s) {
      return writing(s.target(), List.of(s.target()), s.size());
    }

    @Override
    public Footprint visitIf(Stmt.If s) {
      return reading(List.of(s.condition()));
    }

    @Override
    public Footprint visitSwitch(Stmt.Switch s) {
      return reading(List.of(s.value()));
    }

    @Override
    public Footprint visitGuarded(Stmt.Guarded s) {
      return reading(List.of(s.guard()));
    }

    @Override
    public Footprint visitBlock(Stmt.Block s) {
      return NONE;
    }

    @Override
    public Footprint visitBreak(Stmt.Break s) {
      return NONE;
    }

    @Override
    public Footprint visitLoop(Stmt.Loop s) {
      return only(Effects.LOOP);
    }

    @Override
    public Footprint visitFor(Stmt.For s) {
      return new Footprint(s.counter(), List.of(), List.of(s.from(), s.to()), Effects.LOOP);
    }

    @Override
    public Footprint visitCall(Stmt.Call s) {
      List<Place> byReference = new ArrayList<>();
      for (int i = 0; i < s.places().size(); i++) {
        if (s.routine().storageParameters().get(i).kind() == Storage.Kind.REFERENCE) {
          byReference.add(s.places().get(i));
        }
      }
      Effects effects = Effects.writing(byReference, List.of(s.routine()));
      return new Footprint(s.target(), s.places(), s.values(), effects);
    }

    @Override
    public Footprint visitSolve(Stmt.Solve s) {
      List<Expr> values = new ArrayList<>(s.values());
      values.add(s.scale());
      return new Footprint(s.target(), s.places(), values, Effects.NONE);
    }

    @Override
    public Footprint visitLibraryCall(Stmt.LibraryCall s) {
      List<Place> writes = s.listTarget() == null ? List.of() : List.of(s.listTarget());
      List<Place> places = new ArrayList<>(s.lists());
      places.addAll(writes);
      Effects effects = Effects.sampledOnly(writes, s.rule().rolls() ? s.rule().name() : null);
      return new Footprint(s.target(), places, s.values(), effects);
    }

    @Override
    public Footprint visitRoll(Stmt.Roll s) {
      Effects effects = Effects.onHand(s.hand(), s.hand().stream(), true, s.term().places());
      return new Footprint(s.target(), s.term().places(), s.term().operands(), effects);
    }

    @Override
    public Footprint visitNewHand(Stmt.NewHand s) {
      return only(Effects.onHand(s.hand(), null, false, List.of()));
    }

    @Override
    public Footprint visitNewLots(Stmt.NewLots s) {
      return only(Effects.onHand(s.lots(), s.hand().stream(), false, List.of()));
    }

    @Override
    public Footprint visitDrawLot(Stmt.DrawLot s) {
      List<Expr> values = List.of(s.position(), s.leader(), s.rivals());
      return new Footprint(
          s.target(), List.of(), values, Effects.onHand(s.lots(), null, true, List.of()));
    }

    @Override
    public Footprint visitChoose(Stmt.Choose s) {
      List<Place> places =
          s.items() == null ? List.of(s.options()) : List.of(s.options(), s.items());
      return new Footprint(null, places, List.of(s.seat()), Effects.choosing(s.options()));
    }

    @Override
    public Footprint visitLuck(Stmt.Luck s) {
      return new Footprint(null, List.of(), s.keys(), Effects.MARK);
    }

    @Override
    public Footprint visitForce(Stmt.Force s) {
      return new Footprint(null, List.of(), s.rolls(), Effects.sampledOnly(List.of(), null));
    }

    @Override
    public Footprint visitReportValue(Stmt.ReportValue s) {
      List<Expr> values = s.key() == null ? List.of(s.value()) : List.of(s.key(), s.value());
      return new Footprint(null, List.of(), values, Effects.MARK);
    }

    @Override
    public Footprint visitFail(Stmt.Fail s) {
      return reading(s.values());
    }

    @Override
    public Footprint visitTraced(Stmt.Traced s) {
      return NONE;
    }

    @Override
    public Footprint visitLog(Stmt.Log s) {
      return reading(s.values());
    }
  }
}
