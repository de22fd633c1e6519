package oddsmith.engine.lower;

import java.util.List;
import java.util.function.Supplier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.ResultSlot;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.syntax.TypeName;
import oddsmith.engine.types.Type;

/** The state of lowering one routine. Each lowerer is made from it, and recurses through it. */
final class RoutineContext implements Lowerer {
  private final LoweringPass pass;
  private final String library;
  private final String name;
  private final IrBuilder code;
  private final Scope scope;
  private final ResultSlot result;
  private final NameResolver names;
  private final LoopLowerer loops;
  private final ExpressionLowerer expressions;
  private final StatementLowerer statements;
  private boolean consulted;

  RoutineContext(LoweringPass pass, Symbol symbol) {
    this(pass, symbol.library(), symbol.name());
  }

  RoutineContext(LoweringPass pass, String library, String name) {
    this.pass = pass;
    this.library = library;
    this.name = name;
    code = new IrBuilder(pass.build(), name);
    scope = new Scope(diagnostics());
    result = new ResultSlot(code, name);
    names = new NameResolver(pass, library, scope, () -> consulted);
    loops = new LoopLowerer(this);
    expressions = new ExpressionLowerer(this);
    statements = new StatementLowerer(this, pass.reports());
  }

  /** An empty routine of the same name and library, for an expression that is lifted out. */
  RoutineContext sibling() {
    return new RoutineContext(pass, library, name);
  }

  /** The routine's name, which is also that of its stream of dice. */
  String name() {
    return name;
  }

  @Override
  public BuildContext build() {
    return pass.build();
  }

  @Override
  public IrBuilder code() {
    return code;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  ResultSlot result() {
    return result;
  }

  NameResolver names() {
    return names;
  }

  ChoiceSurvey choices() {
    return pass.choices();
  }

  LoopLowerer loops() {
    return loops;
  }

  @Override
  public <T> T consulting(Supplier<T> lowering) {
    boolean before = consulted;
    consulted = true;
    try {
      return lowering.get();
    } finally {
      consulted = before;
    }
  }

  <T> T consultingIf(boolean wanted, Supplier<T> lowering) {
    return wanted ? consulting(lowering) : lowering.get();
  }

  @Override
  public void probe(Span site) {
    if (!consulted) {
      pass.probes().count(new Probes.Site(name, site), code);
    }
  }

  @Override
  public boolean isDeclared(String word) {
    return scope.find(word) != null || names.find(word) != null;
  }

  @Override
  public Value expression(Expression expression, ExpectedType want) {
    return expressions.lower(expression, want);
  }

  @Override
  public Value block(StatementBlock block, ExpectedType want) {
    return statements.block(block, want);
  }

  void statement(Statement statement) {
    statements.lower(statement);
  }

  Type type(TypeName written) {
    return pass.types().resolve(written, this);
  }

  /** The routine's statements. */
  List<Stmt> finish() {
    return code.finish(result.exit());
  }
}
