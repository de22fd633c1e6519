package oddsmith.reports.wording;

import oddsmith.engine.program.QueryText;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;

/** Says which trials some results are over, where a condition kept only some. */
public final class SelectionText {
  private SelectionText() {}

  /** The condition and how many trials met it, or nothing where there is none. */
  public static String sentence(Run run) {
    Selection kept = run.answers().kept();
    if (kept == null) {
      return "";
    } else if (kept.isEmpty()) {
      String none =
          run.isExact()
              ? (run.unresolved() > 0 ? "No trial outside that tail" : "No trial")
              : "None of these trials";
      return none + " has `" + Formulas.inWords(kept.condition()) + "`, so there are no figures.";
    }
    return "Only the trials where `"
        + Formulas.inWords(kept.condition())
        + "`: "
        + amount(run)
        + ".";
  }

  /** The condition alone, for several runs. */
  public static String condition(QueryText asked) {
    return asked.where() == null
        ? ""
        : "Only the trials where `" + Formulas.inWords(asked.where()) + "`.";
  }

  /** How many were kept: "2,778, or 2.8% ± 0.1", or an exact chance. Nothing where all count. */
  public static String amount(Run run) {
    Selection kept = run.answers().kept();
    if (kept == null) {
      return "";
    }
    String share = Numbers.withInterval(kept.share());
    return run.isExact() ? share : Spelling.number(kept.trials()) + ", or " + share;
  }
}
