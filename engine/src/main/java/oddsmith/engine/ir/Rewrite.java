package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds statements with their children replaced. */
public final class Rewrite {
  /** What to change in a statement's own parts. Its target is asked for last. */
  public interface Parts {
    Expr expr(Expr expr);

    Place place(Place place);

    Hand hand(Hand hand);

    Local target(Local target);
  }

  private Rewrite() {}

  /** The statement, with each list of statements directly inside it changed. */
  public static Stmt bodies(Stmt statement, UnaryOperator<List<Stmt>> change) {
    return statement.accept(new BodyRewriter(change));
  }

  /** The statement with its own parts changed, and whatever is nested in it left as it is. */
  public static Stmt parts(Stmt statement, Parts change) {
    return statement.accept(new PartRewriter(change));
  }

  private record BodyRewriter(UnaryOperator<List<Stmt>> change) implements ControlVisitor<Stmt> {
    @Override
    public Stmt visitSimple(Stmt s) {
      return s;
    }

    @Override
    public Stmt visitBreak(Stmt.Break s) {
      return s;
    }

    @Override
    public Stmt visitFail(Stmt.Fail s) {
      return s;
    }

    @Override
    public Stmt visitIf(Stmt.If s) {
      return new Stmt.If(s.condition(), change.apply(s.then()), change.apply(s.otherwise()));
    }

    @Override
    public Stmt visitSwitch(Stmt.Switch s) {
      List<Stmt.Case> cases = new ArrayList<>();
      s.cases().forEach(each -> cases.add(new Stmt.Case(each.ranges(), change.apply(each.body()))));
      return new Stmt.Switch(s.value(), cases, change.apply(s.otherwise()));
    }

    @Override
    public Stmt visitGuarded(Stmt.Guarded s) {
      return new Stmt.Guarded(s.guard(), change.apply(s.body()));
    }

    @Override
    public Stmt visitBlock(Stmt.Block s) {
      return new Stmt.Block(s.label(), change.apply(s.body()));
    }

    @Override
    public Stmt visitLoop(Stmt.Loop s) {
      return new Stmt.Loop(change.apply(s.body()), s.span());
    }

    @Override
    public Stmt visitFor(Stmt.For s) {
      return new Stmt.For(s.counter(), s.from(), s.to(), change.apply(s.body()), s.span());
    }

    @Override
    public Stmt visitLuck(Stmt.Luck s) {
      return new Stmt.Luck(s.name(), s.keys(), change.apply(s.body()), s.span());
    }

    @Override
    public Stmt visitTraced(Stmt.Traced s) {
      return new Stmt.Traced(change.apply(s.body()));
    }
  }

  private record PartRewriter(Parts change) implements Stmt.Visitor<Stmt> {
    @Override
    public Stmt visitAssign(Stmt.Assign s) {
      Expr value = change.expr(s.value());
      return new Stmt.Assign(change.target(s.target()), value);
    }

    @Override
    public Stmt visitStore(Stmt.Store s) {
      return new Stmt.Store(change.place(s.target()), change.expr(s.value()));
    }

    @Override
    public Stmt visitCopy(Stmt.Copy s) {
      return new Stmt.Copy(
          change.place(s.target()), change.place(s.source()), change.expr(s.size()));
    }

    @Override
    public Stmt visitClear(Stmt.Clear s) {
      return new Stmt.Clear(change.place(s.target()), change.expr(s.size()));
    }

    @Override
    public Stmt visitIf(Stmt.If s) {
      return new Stmt.If(change.expr(s.condition()), s.then(), s.otherwise());
    }

    @Override
    public Stmt visitSwitch(Stmt.Switch s) {
      return new Stmt.Switch(change.expr(s.value()), s.cases(), s.otherwise());
    }

    @Override
    public Stmt visitGuarded(Stmt.Guarded s) {
      return new Stmt.Guarded(change.expr(s.guard()), s.body());
    }

    @Override
    public Stmt visitBlock(Stmt.Block s) {
      return s;
    }

    @Override
    public Stmt visitBreak(Stmt.Break s) {
      return s;
    }

    @Override
    public Stmt visitLoop(Stmt.Loop s) {
      return s;
    }

    @Override
    public Stmt visitFor(Stmt.For s) {
      Expr from = change.expr(s.from());
      Expr to = change.expr(s.to());
      return new Stmt.For(change.target(s.counter()), from, to, s.body(), s.span());
    }

    @Override
    public Stmt visitCall(Stmt.Call s) {
      List<Expr> values = exprs(s.values());
      List<Place> places = places(s.places());
      return new Stmt.Call(target(s.target()), s.routine(), values, places, s.span());
    }

    @Override
    public Stmt visitSolve(Stmt.Solve s) {
      List<Expr> values = exprs(s.values());
      List<Place> places = places(s.places());
      Expr scale = change.expr(s.scale());
      return new Stmt.Solve(
          change.target(s.target()), s.routine(), values, places, scale, s.span());
    }

    @Override
    public Stmt visitLibraryCall(Stmt.LibraryCall s) {
      List<Expr> values = exprs(s.values());
      List<Place> lists = places(s.lists());
      Place listTarget = s.listTarget() == null ? null : change.place(s.listTarget());
      return new Stmt.LibraryCall(
          target(s.target()), listTarget, s.rule(), values, lists, s.texts(), s.span());
    }

    @Override
    public Stmt visitRoll(Stmt.Roll s) {
      DiceTerm term = s.term().rewritten(change);
      return new Stmt.Roll(
          change.target(s.target()), term, change.hand(s.hand()), s.quiet(), s.span());
    }

    @Override
    public Stmt visitNewHand(Stmt.NewHand s) {
      return new Stmt.NewHand(change.hand(s.hand()));
    }

    @Override
    public Stmt visitNewLots(Stmt.NewLots s) {
      return new Stmt.NewLots(change.hand(s.lots()), change.hand(s.hand()));
    }

    @Override
    public Stmt visitDrawLot(Stmt.DrawLot s) {
      Expr position = change.expr(s.position());
      Expr leader = change.expr(s.leader());
      Expr rivals = change.expr(s.rivals());
      return new Stmt.DrawLot(
          change.target(s.target()), change.hand(s.lots()), position, leader, rivals);
    }

    @Override
    public Stmt visitLuck(Stmt.Luck s) {
      return new Stmt.Luck(s.name(), exprs(s.keys()), s.body(), s.span());
    }

    @Override
    public Stmt visitChoose(Stmt.Choose s) {
      Place options = change.place(s.options());
      Place items = s.items() == null ? null : change.place(s.items());
      return new Stmt.Choose(s.decision(), change.expr(s.seat()), options, items, s.span());
    }

    @Override
    public Stmt visitForce(Stmt.Force s) {
      return new Stmt.Force(s.stream(), exprs(s.rolls()), s.span());
    }

    @Override
    public Stmt visitReportValue(Stmt.ReportValue s) {
      Expr key = s.key() == null ? null : change.expr(s.key());
      return new Stmt.ReportValue(s.report(), key, change.expr(s.value()), s.span());
    }

    @Override
    public Stmt visitFail(Stmt.Fail s) {
      return new Stmt.Fail(s.fault(), exprs(s.values()));
    }

    @Override
    public Stmt visitTraced(Stmt.Traced s) {
      return s;
    }

    @Override
    public Stmt visitLog(Stmt.Log s) {
      return new Stmt.Log(s.event(), exprs(s.values()));
    }

    private @Nullable Local target(@Nullable Local target) {
      return target == null ? null : change.target(target);
    }

    private List<Expr> exprs(List<Expr> exprs) {
      List<Expr> changed = new ArrayList<>();
      exprs.forEach(expr -> changed.add(change.expr(expr)));
      return changed;
    }

    private List<Place> places(List<Place> places) {
      List<Place> changed = new ArrayList<>();
      places.forEach(place -> changed.add(change.place(place)));
      return changed;
    }
  }
}
