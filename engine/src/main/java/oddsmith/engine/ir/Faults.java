package oddsmith.engine.ir;

import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;

/** The errors that either evaluator can meet without the program spelling them out. */
public final class Faults {
  private Faults() {}

  /** Why an operation whose result doesn't {@link Op#fits fit} failed. */
  public static Diagnostic arithmetic(Expr.Binary operation, int left, int right) {
    Op op = operation.op();
    String sum = left + " " + op.symbol() + " " + right;
    if (right == 0) {
      return Diagnostic.error(operation.span(), "division by zero: " + sum)
          .help("test for zero first, or divide by `max(1, ...)`");
    }
    return overflow(operation.span(), sum);
  }

  public static Diagnostic overflow(Span span, String what) {
    return Diagnostic.error(span, "overflow: " + what + " is too large to hold")
        .note("a number must lie between -2,147,483,648 and 2,147,483,647");
  }

  public static Diagnostic endlessDie(Span span) {
    return Diagnostic.error(span, "this die would be rolled for ever: every face rolls again")
        .help("leave at least one face that stands");
  }

  public static Diagnostic poolTooLarge(Span span, int dice, int room) {
    return Diagnostic.error(
            span, "this pool of " + dice + " dice is too large for its list, which holds " + room)
        .help("give it a larger list, as in `let rolls: int[up to " + dice + "] = pool(...)`");
  }

  public static Diagnostic tooManyDice(Span span, int dice) {
    return Diagnostic.error(
        span,
        Spelling.number(dice)
            + " dice are more than the limit of "
            + Spelling.number(Limits.DICE_IN_A_TERM)
            + " in one term");
  }

  public static Diagnostic reportedTwice(Span span, String report) {
    return Diagnostic.error(span, "`" + report + "` is reported twice in one trial")
        .help(
            "report it once, add it up with `report name += ...`, or give each value its own key: `report name[key] = ...`");
  }

  public static Diagnostic tooManySteps(Span span) {
    return Diagnostic.error(span, "this seems to go on for ever")
        .note(
            "a trial may take "
                + Spelling.number(Limits.STEPS_IN_A_TRIAL)
                + " steps, and this one reached that limit")
        .help("check that every loop has a way to end");
  }

  public static Diagnostic tooDeep(Span span, String rule) {
    return Diagnostic.error(span, "`" + rule + "` seems to call itself for ever")
        .note(
            "recursion may go "
                + Spelling.number(Limits.CALL_DEPTH)
                + " calls deep, and this reached that limit")
        .help("give the rule a case in which it doesn't call itself");
  }

  public static Diagnostic tooManyKeys(Span span) {
    return Diagnostic.error(
            span,
            "the reports have more keys than the limit of " + Spelling.number(Limits.REPORT_KEYS))
        .help("a key is for a seat or a faction; report a wide-ranging number as a value");
  }

  public static Diagnostic pairedKeyTooLarge(Span span) {
    return Diagnostic.error(
            span,
            "a report with two keys has a limit of "
                + Spelling.number(Limits.PAIRED_KEY)
                + " for each, above or below 0")
        .help("report it in coarser steps, such as `x / 100`");
  }
}
