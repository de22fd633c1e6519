package oddsmith.engine.exact;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;

/** Why something can't be solved exactly. */
final class UnsolvableErrors {
  private static final String SAMPLE =
      "sample it instead, with `--trials 1M` in place of `--exact`";

  private static final String LIMIT_TURNS = "give it a limit on its turns";
  private static final int STATES_WORTH_A_NOTE = 20;
  private static final int DIGITS_WORTH_A_NOTE = 300;

  private UnsolvableErrors() {}

  static Unsolvable onlySampled(Stmt statement) {
    if (statement instanceof Stmt.LibraryCall call) {
      String message = "rules that call `" + call.rule().name() + "` can't be solved exactly";
      return new Unsolvable(Diagnostic.error(call.span(), message).help(SAMPLE));
    }
    Span span = ((Stmt.Force) statement).span();
    return new Unsolvable(
        Diagnostic.error(span, "rules that force rolls can't be solved exactly").help(SAMPLE));
  }

  static Unsolvable thinks(Span scenario) {
    return new Unsolvable(
        Diagnostic.error(scenario, "play by `think` can't be solved exactly")
            .help(SAMPLE + "; or use `--set plays=best`"));
  }

  static Unsolvable tooLargeForBest(BudgetExhausted cause, Span goal) {
    Span place = cause.place();
    String what = place == null ? "this game" : cause.culprit();
    return new Unsolvable(
        withSizes(
                Diagnostic.error(
                    place == null ? goal : place, "too many states to find best play in " + what),
                cause)
            .help(
                "end play where going on can't help, as at the winning score, or make the game smaller"));
  }

  /** The same refusal, where it is best play that can't be found. */
  static Diagnostic pointToThink(Unsolvable refusal) {
    Diagnostic why = refusal.diagnostics().get(0);
    List<String> help = new ArrayList<>(why.help());
    help.remove(SAMPLE);
    help.add("use `--set plays=think`, which tries each option by playing on");
    return new Diagnostic(
        why.severity(), why.message(), why.span(), why.related(), why.notes(), help);
  }

  /** For a scenario. */
  static Unsolvable tooLarge(BudgetExhausted cause, Span whole) {
    return new Unsolvable(
        drifting(cause)
            .map(loop -> loop.help(LIMIT_TURNS + "; or if it is sure to end, " + SAMPLE))
            .orElseGet(() -> blame(cause, whole).help(SAMPLE)));
  }

  /** For {@code odds} and {@code average}, which can't be sampled. */
  static Unsolvable meanTooLarge(BudgetExhausted cause, Span question) {
    return new Unsolvable(
        drifting(cause)
            .map(loop -> loop.help(LIMIT_TURNS))
            .orElseGet(() -> blame(cause, question).help("ask for the odds of a simpler rule"))
            .see(question, "its exact mean is needed here"));
  }

  static Unsolvable tooManyValues(Figure figure) {
    String message =
        "`"
            + figure.name()
            + "` takes more values than the limit of "
            + Spelling.number(Limits.DISTINCT_REPORT_VALUES);
    return new Unsolvable(
        Diagnostic.error(figure.report().span(), message)
            .help("report it in larger units, such as `gold / 100`"));
  }

  private static Optional<Diagnostic> drifting(BudgetExhausted cause) {
    Span loop = cause.place();
    OptionalDouble chance = cause.drift();
    if (loop == null || chance.isEmpty()) {
      return Optional.empty();
    }
    BigDecimal percent = new BigDecimal(100 * chance.getAsDouble(), new MathContext(3));
    return Optional.of(
        withSizes(Diagnostic.error(loop, "this loop may never end, or has too many states"), cause)
            .note(
                "unless something stops it further on, the chance that it goes on for ever is about "
                    + percent.stripTrailingZeros().toPlainString()
                    + "%"));
  }

  private static Diagnostic blame(BudgetExhausted cause, Span whole) {
    Span place = cause.place();
    Diagnostic error =
        withSizes(
            place == null
                ? Diagnostic.error(whole, "too many states to solve exactly")
                : Diagnostic.error(
                    place, "too many states to solve " + cause.culprit() + " exactly"),
            cause);
    return cause.suspects().isEmpty()
        ? error
        : error.help(
            "give "
                + quoted(cause.suspects())
                + " fewer possible values: use fewer or smaller dice, a cap such as `min(..., 20)`, or a limit on turns");
  }

  private static String quoted(List<String> names) {
    return Spelling.list(names.stream().map(name -> "`" + name + "`").toList(), "and");
  }

  private static Diagnostic withSizes(Diagnostic refusal, BudgetExhausted cause) {
    Diagnostic error = refusal;
    if (cause.states() >= STATES_WORTH_A_NOTE) {
      error =
          error.note(
              "the values of "
                  + quoted(cause.variables())
                  + " made "
                  + Spelling.number(cause.states())
                  + " states");
    }
    if (cause.digits() >= DIGITS_WORTH_A_NOTE) {
      error =
          error.note("the fractions grew to about " + Spelling.number(cause.digits()) + " digits");
    }
    return error;
  }
}
