package oddsmith.reports.fit;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.fit.FittedSetting;

/** What the games say of one setting, with the range first. */
public record RangeText(FittedSetting setting) {
  /** A range that keeps this part of the values keeps nearly all. */
  private static final double NEARLY_ALL = 0.8;

  /** The lines of one paragraph. */
  public List<String> lines() {
    String name = setting.name();
    if (setting.evidence() != FittedSetting.Evidence.SOME) {
      return List.of(
          "The games say nothing about %s: %s fits as well as any other."
              .formatted(name, setting.isNumber() ? "each value from " + whole() : "each value"),
          setting.evidence() == FittedSetting.Evidence.NO_EFFECT
              ? "It makes no difference to what was recorded, under the settings that were played."
              : "The other fitted settings can make up for it. Fit it alone, or record more reports.");
    }
    List<String> lines = new ArrayList<>(List.of(range()));
    if (setting.allowed().size() > 1) {
      lines.add(
          "The likeliest is %s=%s%s.%s".formatted(name, setting.best(), precision(), usual()));
      Long more = setting.moreGames();
      lines.add(
          more == null
              ? "More games like these wouldn't halve that range: vary their settings, or record more reports."
              : "About %s like these would halve that range."
                  .formatted(Spelling.counted(more, "more game")));
    } else if (!usual().isEmpty()) {
      lines.add(usual().strip());
    }
    lines.addAll(warnings());
    return lines;
  }

  private String whole() {
    return setting.values().get(0) + " to " + setting.values().get(setting.values().size() - 1);
  }

  private String range() {
    String name = setting.name();
    int allowed = setting.allowed().size();
    int all = setting.values().size();
    if (allowed == 1) {
      return "Of the values tried, the games allow only %s=%s.".formatted(name, setting.best());
    } else if (!setting.isNumber()) {
      return "The games allow %s to be %s%s."
          .formatted(
              name,
              Spelling.list(setting.allowed(), "or"),
              allowed == all ? ": they rule nothing out" : "");
    }
    String part = allowed == all ? ": they rule nothing out" : ", out of " + whole();
    return "The games allow any %s from %s to %s%s."
        .formatted(
            name,
            setting.low(),
            setting.high(),
            allowed < all && allowed >= NEARLY_ALL * all ? ": nearly all of " + whole() : part);
  }

  private String precision() {
    return setting.step() > 1 ? ", searching in steps of " + setting.step() : "";
  }

  private String usual() {
    String usual = setting.usual();
    if (!setting.values().contains(usual)) {
      return "";
    } else if (usual.equals(setting.best())) {
      return " That is its present value.";
    }
    return " Its present value, %s, %s."
        .formatted(usual, setting.allowed().contains(usual) ? "fits too" : "is ruled out");
  }

  private List<String> warnings() {
    List<String> lines = new ArrayList<>();
    List<String> values = setting.values();
    if (!setting.isNumber() || values.size() == 1) {
      return lines;
    }
    if (setting.hasGaps()) {
      lines.add("Some values inside that range don't fit.");
    }
    boolean atLow = setting.low().equals(values.get(0));
    boolean atHigh = setting.high().equals(values.get(values.size() - 1));
    if (atLow != atHigh) {
      lines.add(
          "The range stops at %s only because nothing %s was tried."
              .formatted(atLow ? setting.low() : setting.high(), atLow ? "lower" : "higher"));
    }
    if (Long.parseLong(values.get(values.size() - 1)) - Long.parseLong(values.get(0))
        >= values.size()) {
      lines.add(
          "Values between those that you gave weren't tried, and the truth may be one of them.");
    }
    return lines;
  }
}
