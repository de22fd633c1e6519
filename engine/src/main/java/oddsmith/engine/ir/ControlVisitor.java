package oddsmith.engine.ir;

/**
 * A visitor for passes that follow control flow, and treat all other statements alike. A new kind
 * of statement gets a default here only if it holds no statements and falls through to the next. A
 * pass that follows calls finds them in {@link Effects#callees}.
 */
public interface ControlVisitor<R> extends Stmt.Visitor<R> {
  /** Any statement that holds no others, and falls through to the next. */
  R visitSimple(Stmt s);

  @Override
  default R visitAssign(Stmt.Assign s) {
    return visitSimple(s);
  }

  @Override
  default R visitStore(Stmt.Store s) {
    return visitSimple(s);
  }

  @Override
  default R visitCopy(Stmt.Copy s) {
    return visitSimple(s);
  }

  @Override
  default R visitClear(Stmt.Clear s) {
    return visitSimple(s);
  }

  @Override
  default R visitCall(Stmt.Call s) {
    return visitSimple(s);
  }

  @Override
  default R visitSolve(Stmt.Solve s) {
    return visitSimple(s);
  }

  @Override
  default R visitLibraryCall(Stmt.LibraryCall s) {
    return visitSimple(s);
  }

  @Override
  default R visitRoll(Stmt.Roll s) {
    return visitSimple(s);
  }

  @Override
  default R visitNewHand(Stmt.NewHand s) {
    return visitSimple(s);
  }

  @Override
  default R visitNewLots(Stmt.NewLots s) {
    return visitSimple(s);
  }

  @Override
  default R visitDrawLot(Stmt.DrawLot s) {
    return visitSimple(s);
  }

  @Override
  default R visitChoose(Stmt.Choose s) {
    return visitSimple(s);
  }

  @Override
  default R visitForce(Stmt.Force s) {
    return visitSimple(s);
  }

  @Override
  default R visitReportValue(Stmt.ReportValue s) {
    return visitSimple(s);
  }

  @Override
  default R visitLog(Stmt.Log s) {
    return visitSimple(s);
  }
}
