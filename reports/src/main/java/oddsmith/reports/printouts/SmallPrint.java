package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Run;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.wording.Labels;

/**
 * The end of a printout: what produced its figures, and what it left out.
 *
 * @param varied the settings that differ between its runs
 */
record SmallPrint(Shortlist shortlist, Collection<String> varied, List<String> caveats) {
  /** This many rulings and guesses take no more room than a count of them. */
  private static final int FEW = 6;

  /**
   * Ends the printout.
   *
   * @param method how the figures were found, a line each
   * @param shown how many of all the figures the printout gives one by one
   */
  Document close(DocumentBuilder page, List<String> method, long shown, long figures) {
    Run run = shortlist.run();
    List<String> overlays = shortlist.focus().overlays();
    List<String> lines = new ArrayList<>(method);
    lines.add(overlays.isEmpty() ? "" : "With " + Spelling.list(overlays, "and") + ".");
    if (shortlist.all()) {
      lines.add(Labels.typedSettings(run, varied));
      return end(page.paragraph(lines.toArray(String[]::new)), run, varied, caveats, true);
    }
    lines.add(
        Labels.typedSettings(
            "Settings: ", run, varied, one -> one.changed() && one.kind() != Setting.Kind.PLAY));
    List<Setting> unchanged =
        run.settings().stream()
            .filter(one -> !one.changed() && !varied.contains(one.name()))
            .filter(
                one ->
                    one.kind() == Setting.Kind.INPUT
                        || (run.settingsRead().contains(one.name())
                            && (one.assumed() || one.kind() == Setting.Kind.RULING)))
            .toList();
    long guesses = unchanged.stream().filter(Setting::assumed).count();
    lines.add(
        unchanged.isEmpty()
            ? ""
            : (varied.isEmpty() && run.settings().stream().noneMatch(Setting::changed)
                    ? "Every"
                    : "Every other")
                + " setting is as the pack has it"
                + (guesses == 0
                    ? "."
                    : ", and "
                        + guesses
                        + (guesses == 1
                            ? " is the modeller's guess."
                            : " are the modeller's guesses.")));
    List<String> left = new ArrayList<>();
    if (shown < figures) {
      left.add(Spelling.number(figures - shown) + " of " + Spelling.counted(figures, "figure"));
    }
    if (!unchanged.isEmpty()) {
      left.add(Spelling.counted(unchanged.size(), "unchanged setting"));
    }
    return page.paragraph(lines.toArray(String[]::new))
        .bullets("Caveats:", caveats)
        .paragraph(
            left.isEmpty()
                ? ""
                : "Folded or left out: "
                    + Spelling.list(left, "and")
                    + ". Add --all to see everything.")
        .build();
  }

  /** Ends a printout with the rulings, guesses and caveats that its results rest on. */
  static Document end(
      DocumentBuilder page, Run run, Collection<String> varied, List<String> caveats, boolean all) {
    Predicate<Setting> read =
        one -> run.settingsRead().contains(one.name()) && !varied.contains(one.name());
    Predicate<Setting> guess = read.and(Setting::assumed);
    Predicate<Setting> ruling =
        read.and(one -> !one.assumed() && one.kind() == Setting.Kind.RULING);
    long rulings = run.settings().stream().filter(ruling).count();
    long guesses = run.settings().stream().filter(guess).count();
    if (all || rulings + guesses <= FEW) {
      page.paragraph(
          Labels.typedSettings("Rulings: ", run, varied, ruling),
          Labels.typedSettings("Assumptions (the modeller's guesses): ", run, varied, guess));
    } else {
      page.paragraph(
          "This rests on %s and %s of the modeller's guesses. Add --all to list them."
              .formatted(Spelling.counted(rulings, "ruling"), Spelling.number(guesses)));
    }
    return page.bullets("Caveats:", caveats).build();
  }
}
