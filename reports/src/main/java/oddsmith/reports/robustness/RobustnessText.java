package oddsmith.reports.robustness;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.robustness.Resilience;
import oddsmith.experiments.robustness.Resilience.Extent;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.experiments.robustness.Swing;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** Words for how a pack's checks fare when its rulings and guesses all vary. */
public record RobustnessText(Robustness found) {
  public static final int FEW_DRIVERS = 3;

  public String answer() {
    List<Resilience> checks = found.checks();
    if (found.mixes().size() == 1 && found.mixes().get(0).isEmpty()) {
      return "No ruling or guess is left to vary here.";
    }
    List<String> parts = new ArrayList<>();
    for (Extent extent : Extent.values()) {
      long count = checks.stream().filter(one -> one.extent() == extent).count();
      if (count > 0) {
        String who =
            checks.size() == 1
                ? "“" + checks.get(0).expectation().label() + "”"
                : parts.isEmpty() ? Spelling.counted(count, "check") : Long.toString(count);
        parts.add(who + " " + predicate(extent, count == 1));
      }
    }
    return "With %s, %s."
        .formatted(
            found.varied().size() == 1
                ? found.varied().get(0).name() + " varied"
                : found.varied().size() + " rulings and guesses varied together",
            Spelling.list(parts, "and"));
  }

  private static String predicate(Extent extent, boolean one) {
    return switch (extent) {
      case THROUGHOUT -> one ? "holds throughout" : "hold throughout";
      case DEPENDS -> one ? "depends on the mix" : "depend on the mix";
      case BROKEN -> one ? "fails in some mixes" : "fail in some mixes";
      case NOWHERE -> one ? "fails throughout" : "fail throughout";
      case UNDECIDED -> one ? "is too close to call" : "are too close to call";
    };
  }

  public static String verdict(Extent extent) {
    return switch (extent) {
      case THROUGHOUT -> "holds throughout";
      case DEPENDS -> "depends";
      case BROKEN -> "fails in some";
      case NOWHERE -> "fails throughout";
      case UNDECIDED -> "too close to call";
    };
  }

  public TextTable verdicts() {
    TextTable table = new TextTable().words("Check", "Verdict").figures("Holds in");
    found
        .checks()
        .forEach(one -> table.row(one.expectation().label(), verdict(one.extent()), count(one)));
    return table;
  }

  private static String count(Resilience one) {
    boolean sure =
        one.surelyHolds() + one.surelyFails() == one.judged()
            || one.extent() == Extent.THROUGHOUT
            || one.extent() == Extent.NOWHERE;
    return one.judged() == 0
        ? NumberText.NOTHING
        : (sure ? "" : "about ") + one.holds() + " of " + one.judged();
  }

  /** What it asks, and how far its verdict can be trusted. */
  public String summary(Resilience one) {
    if (one.judged() == 0) {
      return "No trial of any mix gives what it measures.";
    }
    IntervalEstimate.Unit unit = one.swings().get(0).lowest().unit();
    String wanted = "Wanted: " + Guides.expecting(one.expectation()).target(unit) + ". ";
    int open = one.judged() - one.surelyHolds() - one.surelyFails();
    return wanted
        + switch (one.extent()) {
          case THROUGHOUT -> "It holds in every mix.";
          case NOWHERE -> "It fails in every mix.";
          case DEPENDS, BROKEN, UNDECIDED ->
              "It surely holds in %s, and surely fails in %d.%s"
                  .formatted(
                      one.surelyHolds() + (one.surelyHolds() == 1 ? " mix" : " mixes"),
                      one.surelyFails(),
                      open == 0 ? "" : " The other " + open + " would need more trials.");
        };
  }

  /** A row for each figure, and further rows for what else moves it. */
  public static TextTable swings(List<Swing> swings, int drivers) {
    TextTable table =
        new TextTable()
            .words("Figure")
            .figures("As it stands", "Nine mixes in ten")
            .words("Moved by")
            .figures("By");
    for (Swing swing : swings) {
      List<String> start =
          List.of(
              swings.size() == 1 && swing.figure().keyValues().isEmpty()
                  ? swing.name()
                  : Labels.key(swing.figure()),
              swing.usual() == null ? NumberText.NOTHING : NumberText.compact(swing.usual()),
              range(swing));
      if (swing.drivers().isEmpty()) {
        table.row(start.get(0), start.get(1), start.get(2), "no one setting, surely", "");
      }
      for (Swing.Driver driver : swing.drivers().stream().limit(drivers).toList()) {
        table.row(
            start.get(0),
            start.get(1),
            start.get(2),
            driver.turn().written(),
            NumberText.signed(driver.change(), driver.change().exact()));
        start = List.of("", "", "");
      }
    }
    return table;
  }

  private static String range(Swing swing) {
    String low = Numbers.value(swing.lowest());
    String high = Numbers.value(swing.highest());
    return low.equals(high) ? low : low + " to " + high;
  }

  public String method() {
    int count = found.mixes().size();
    String mixes = count == 1 ? "1 mix" : Spelling.number(count) + " mixes";
    return (found.exhaustive()
            ? "Every combination was tried: " + mixes
            : mixes + " were drawn, each with a value for every ruling and guess")
        + (found.trials() == 0
            ? ". Each was solved exactly."
            : ". Each got %s, seed %d. Each ± is a 95%% interval."
                .formatted(Spelling.counted(found.trials(), "trial"), found.usual().seed()))
        + " A guessed number is tried as it stands, and at each end of its “give or take”, or else of its range."
        + (found.exhaustive() ? "" : " A rare mix that wasn't drawn may differ.");
  }

  public String refusals() {
    int count = found.refused().size();
    return count == 0
        ? ""
        : "The rules refuse %d of the mixes, which are left out. The first: %s."
            .formatted(count, found.refused().get(found.refused().firstKey()));
  }
}
