package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oddsmith.engine.Version;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.SelectionText;
import org.jspecify.annotations.Nullable;

/** Says what produced a chart's figures, for when the chart is seen without its page. */
public final class Attribution {
  /** More assumptions than this are counted, not listed. */
  private static final int MOST_ASSUMPTIONS = 4;

  private static final int HASH_DIGITS = 8;

  private Attribution() {}

  /** For a chart of a sweep, whose subtitle has the settings that are the same throughout. */
  public static String ofSweep(Setup base, SweepRuns sweep) {
    List<String> varied = sweep.varied();
    List<String> names = varied.stream().map(one -> new Settings.Change(one, "").name()).toList();
    // The subtitle leaves out the whole of a table once one of its entries varies.
    List<Settings.Change> entries =
        base.settings().changes().stream()
            .filter(one -> names.contains(one.name()) && !isOfPlay(one, sweep.first()))
            .filter(one -> !varied.contains(one.target()) && !varied.contains(one.name()))
            .toList();
    List<Setting> unstated =
        sweep.first().settings().stream()
            .filter(one -> !names.contains(one.name()) && !sweep.states(one))
            .toList();
    List<String> overlays = overlays(base.game());
    return sentences(
        scenario(base)
            + (overlays.isEmpty() ? "" : ", with " + Spelling.list(overlays, "and"))
            + ".",
        where(base),
        entries.isEmpty()
            ? ""
            : "With "
                + Spelling.list(
                    entries.stream().map(one -> Formulas.setting(one.toString())).toList(), "and")
                + ".",
        defaults(unstated, sweep.first()),
        edition(base.game()));
  }

  /**
   * For a chart of a comparison, whose subtitle names the change.
   *
   * @param after the run that the chart sets against the base, or null where there are several
   */
  public static String ofComparison(Setup base, Run before, @Nullable Run after) {
    Map<String, Setting> later = new HashMap<>();
    if (after != null) {
      after.settings().forEach(setting -> later.put(setting.name(), setting));
    }
    List<String> stated = new ArrayList<>();
    overlays(base.game()).forEach(overlay -> stated.add("With " + overlay));
    List<Setting> unstated = new ArrayList<>();
    List<Setting> moved = new ArrayList<>();
    for (Setting setting : before.settings()) {
      if (setting.kind() == Setting.Kind.PLAY) {
        continue;
      }
      Setting other = later.getOrDefault(setting.name(), setting);
      boolean moves = !other.value().written().equals(setting.value().written());
      boolean input = setting.kind() == Setting.Kind.INPUT && !Labels.addsNothing(setting);
      if (moves) {
        moved.add(other);
      }
      if (moves || input || setting.changed()) {
        stated.add(Labels.settings(List.of(setting)));
      } else {
        unstated.add(setting);
      }
    }
    return sentences(
        scenario(base) + ".",
        where(base),
        stated.isEmpty() ? "" : "Before the change – " + String.join("; ", stated) + ".",
        moved.isEmpty() ? "" : "After it – " + Labels.settings(moved) + ".",
        after == null
                || after.lineup().written().equals(before.lineup().written())
                || before.lineup().isEmpty()
            ? ""
            : "Before the change: " + before.lineup().sentence(),
        defaults(unstated, before),
        edition(base.game()));
  }

  private static boolean isOfPlay(Settings.Change change, Run run) {
    return Setting.changedBy(change.target(), run.settings())
        .filter(one -> one.kind() == Setting.Kind.PLAY)
        .isPresent();
  }

  /** For a picture of one trial. The forced rolls are as they were typed. */
  public static String ofTrial(Setup setup, long seed, long trial, List<String> forced) {
    return sentences(
        source(setup, forced.stream().map(rolls -> "the forced rolls " + rolls).toList()),
        "Trial " + trial + ", seed " + seed + ".",
        setup.program().lineup().sentence(),
        edition(setup.game()));
  }

  /** For a chart over which the rulings and guesses vary. */
  public static String ofSetup(Setup setup) {
    return sentences(source(setup, List.of()), edition(setup.game()));
  }

  private static String source(Setup setup, List<String> besides) {
    List<String> with = new ArrayList<>(overlays(setup.game()));
    setup.settings().changes().forEach(change -> with.add(change.toString()));
    with.addAll(besides);
    return scenario(setup) + (with.isEmpty() ? "" : ", with " + Spelling.list(with, "and")) + ".";
  }

  public static String ofExpression(String expression) {
    return "The dice: " + expression + ". Oddsmith " + Version.NUMBER + ".";
  }

  /** The start of the rules' hash, which tells one state of the rules from another. */
  public static String shortHash(Game game) {
    return game.hash().substring(0, HASH_DIGITS);
  }

  private static String edition(Game game) {
    return "Rules " + shortHash(game) + ", Oddsmith " + Version.NUMBER + ".";
  }

  private static String where(Setup setup) {
    return SelectionText.condition(setup.asked());
  }

  private static String scenario(Setup setup) {
    return "From “" + setup.game().outline().title() + "”, scenario " + setup.scenario();
  }

  /** Each overlay and map in words. */
  public static List<String> overlays(Game game) {
    return game.overlaysInWords();
  }

  /** Sums up the inputs and assumptions among settings that aren't stated one by one. */
  private static String defaults(List<Setting> unstated, Run run) {
    List<Setting> guesses = unstated.stream().filter(run.assumptions()::contains).toList();
    String assumed =
        guesses.size() > MOST_ASSUMPTIONS
            ? "It rests on " + guesses.size() + " assumptions, as the rules set them."
            : "Assumed – " + Labels.settings(guesses) + ".";
    return sentences(
        unstated.stream().anyMatch(one -> one.kind() == Setting.Kind.INPUT)
            ? "Inputs not named are off, none or 0."
            : "",
        guesses.isEmpty() ? "" : assumed);
  }

  private static String sentences(String... parts) {
    return String.join(" ", Stream.of(parts).filter(part -> !part.isEmpty()).toList());
  }
}
