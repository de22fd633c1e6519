package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one {@code choose}. The habit is the code of {@code best} or {@code pick}. Where a seat
 * looks ahead, the options are listed first, and the habit chooses among those that a {@link
 * Stmt.Choose} leaves. Either way it takes the same words from the rule's stream of dice.
 */
final class ChoiceLowerer extends NodeLowerer {
  private final Expression.Choice choice;
  private final Span span;
  private final ChoiceSurvey survey;
  private final Players players;
  private final Value.Scalar seat;
  private final boolean worthThought;

  ChoiceLowerer(RoutineContext routine, Expression.Choice choice) {
    super(routine);
    this.choice = choice;
    span = choice.span();
    survey = routine.choices();
    players = survey.players();
    worthThought = choice.careful() || !players.onlyCareful();
    seat = seat(choice.seat());
  }

  private Value.Scalar seat(@Nullable Expression written) {
    if (written == null) {
      return Value.constant(Type.INT, 1);
    }
    Value value = routine.value(written, null);
    if (!value.type().isScalar() || value.type().equals(Type.BOOL)) {
      throw new DiagnosticException(
          written.span(),
          "a seat must be a number or an enum's member, but this is "
              + TypeErrors.describe(value.type()));
    }
    return new Value.Scalar(value.type(), code.pin(value.expr()));
  }

  Value lower() {
    survey.add(choice, seat);
    boolean listed =
        players.allListed() || players.any(Play.BEST) || (worthThought && players.any(Play.THINK));
    Expression.Each each = choice.each();
    if (each == null) {
      Value answer = yesOrNo(listed);
      log(answer);
      return answer;
    }
    return among(each, listed);
  }

  private Value yesOrNo(boolean listed) {
    Sequence options = null;
    if (listed) {
      Value both = build.valueOf(new Datum(new Type.ListType(Type.INT, 2), 2, 0, 1), span);
      options = new Sequence(code.copy("", both, span), code, span);
      narrow(options, Type.BOOL, null);
    }
    Expression habit = choice.habit();
    Expr byHabit =
        habit == null
            ? coin()
            : unlessRandom(
                () -> harmless(habit, "a habit", () -> routine.value(habit, Type.BOOL)),
                this::coin);
    Value answer = code.newSlot("", Type.BOOL, span);
    Expr settled =
        options == null
            ? byHabit
            : FoldingBuilder.select(
                binary(Op.EQUAL, options.size(), Expr.ONE, span),
                FoldingBuilder.load(options.placeOf(Expr.ONE), Types.rangeOf(Type.BOOL)),
                byHabit);
    code.fill(answer, Value.ofBool(settled));
    return answer;
  }

  private Expr coin() {
    return binary(Op.EQUAL, dieApart(number(2)), number(2), span);
  }

  /** A die from a stream of its own, so that the game's dice are the same with it and without. */
  private Local dieApart(Expr sides) {
    Hand hand = new Hand(routine.name() + " choices");
    Local face = new Local("", new Range(1, Integer.MAX_VALUE));
    code.add(new Stmt.NewHand(hand));
    code.add(new Stmt.Roll(face, DiceTerm.die(code.pin(sides)), hand, true, span));
    return face;
  }

  private Value among(Expression.Each each, boolean listed) {
    LoopLowerer.Source source = routine.loops().source(each.source());
    Selector selector = new Selector(routine, source, "choose", choice.otherwise(), span);
    Expression filter = each.filter();
    Supplier<Expr> allowed =
        () ->
            filter == null
                ? Expr.ONE
                : harmless(
                        filter, "a choice's `where`", () -> Value.ofBool(routine.condition(filter)))
                    .expr();
    Selector.Candidates all =
        work -> routine.loops().over(source, each.name(), allowed, span, work);
    Sequence options = listed ? list(each, source, all) : null;
    Expression habit = choice.habit();
    if (habit == null && filter == null) {
      return selector.anyOf(
          position -> options == null ? position : kept(position, source, options), this::log);
    }
    Selector.Candidates left =
        options == null
            ? all
            : work -> routine.loops().overPositions(source, options, each.name(), span, work);
    return selector.first(
        left,
        habit == null ? ScoreOrder.NONE : new ScoreOrder(habit, true, routine),
        score ->
            unlessRandom(
                () -> harmless(score, "a habit", () -> routine.scalar(score, "a score")),
                () -> Expr.ZERO),
        this::log);
  }

  /** The position that the habit picked from them all, or if some were removed, one of the rest. */
  private Expr kept(Expr position, LoopLowerer.Source source, Sequence options) {
    Local kept = code.variable("", Type.INT, position);
    code.when(
        binary(
            Op.AT_MOST,
            options.size(),
            binary(Op.SUBTRACT, source.to(), source.from(), span),
            span),
        () -> code.set(kept, options.item(dieApart(options.size())).expr()));
    return kept;
  }

  private Sequence list(Expression.Each each, LoopLowerer.Source source, Selector.Candidates all) {
    long room = Math.max(1, build.staging().fix(each, Long.class, source::room));
    if (room > Limits.OPTIONS) {
      throw new DiagnosticException(tooMany(Limits.OPTIONS));
    }
    Value empty = code.initial(new Type.ListType(Type.INT, (int) room), span);
    Sequence options = new Sequence(code.copy("", empty, span), code, span);
    all.each(
        item ->
            new ListLowerer(routine, span)
                .add(options, Value.ofInt(item.position()), v -> tooMany(v[2])));
    Value.Cells cells = source.cells();
    narrow(
        options,
        source.itemType(),
        cells == null ? null : new Sequence(cells, code, span).placeOf(Expr.ONE));
    return options;
  }

  private Diagnostic tooMany(int limit) {
    return Diagnostic.error(
            span,
            "this has more options than the " + Spelling.number(limit) + " that can be weighed")
        .help("offer fewer, as in steps of ten");
  }

  private void narrow(Sequence options, Type optionType, @Nullable Place items) {
    Decision decision =
        new Decision(
            choice.label(),
            routine.name(),
            optionType,
            seat.type(),
            choice.habit() != null,
            worthThought,
            span);
    code.add(new Stmt.Choose(decision, seat.expr(), options.start(), items, span));
  }

  /** The habit's value, or the other where the seat plays at random. */
  private Expr unlessRandom(Supplier<Value> habit, Supplier<Expr> otherwise) {
    Expr random = playsAtRandom();
    if (FoldingBuilder.is(random, 0)) {
      return habit.get().expr();
    }
    Local value = new Local("", Range.ALL);
    code.branch(
        random,
        code.block(() -> code.set(value, otherwise.get())),
        code.block(() -> code.set(value, habit.get().expr())));
    return value;
  }

  private Expr playsAtRandom() {
    boolean usually = players.usual() == Play.RANDOM;
    Expr unusual = Expr.ZERO;
    for (Map.Entry<Integer, Play> each : players.exceptions().entrySet()) {
      if ((each.getValue() == Play.RANDOM) != usually) {
        unusual =
            binary(
                Op.OR, unusual, binary(Op.EQUAL, seat.expr(), number(each.getKey()), span), span);
      }
    }
    return usually ? FoldingBuilder.not(unusual, span) : unusual;
  }

  /**
   * A habit or filter is worked out more or less often as the play varies, so then it may change
   * nothing.
   */
  private Value harmless(Expression written, String what, Supplier<Value> lowering) {
    Fragment lowered = code.apart(() -> routine.consulting(lowering));
    Optional<String> local = Purity.firstChangeInView(lowered.statements(), scope);
    build.defer(
        () -> {
          Optional<String> harm =
              players.byHabitAlone()
                  ? Purity.firstChoice(lowered.statements())
                  : local.or(() -> Purity.firstChange(lowered.statements()));
          if (harm.isPresent()) {
            throw new DiagnosticException(
                written.span(),
                what + " may only look at the game, but " + harm.get(),
                "do that before the choice, and name the result with `let`");
          }
        });
    return code.place(lowered);
  }

  private void log(Value chosen) {
    new MessageLowerer(routine).chosen(choice.label(), seat, chosen, span);
  }
}
