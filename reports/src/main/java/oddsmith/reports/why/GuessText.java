package oddsmith.reports.why;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Guesses;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Yardstick;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What a measure rests on, in words. */
public record GuessText(Guesses guesses, IntervalEstimate value) {
  public static final String TITLE = "What it rests on";

  private static final int MOST_BLAMED = 3;

  /** Where the measure lies: "above the fair share of 25%". */
  public String side(Guesses.Standing standing) {
    Yardstick yardstick = standing.yardstick();
    return brief(standing)
        + switch (yardstick.kind()) {
          case EXPECT -> " (" + guides(yardstick).target(value.unit()) + ")";
          case FAIR_SHARE ->
              " of " + NumberText.brief(IntervalEstimate.solved(value.unit(), yardstick.low()));
          case SIGN -> "";
        };
  }

  private static String brief(Guesses.Standing standing) {
    Yardstick yardstick = standing.yardstick();
    boolean band = yardstick.kind() == Yardstick.Kind.EXPECT;
    String where =
        switch (standing.side()) {
          case BELOW -> "below ";
          case ABOVE -> "above ";
          case WITHIN -> band ? "within " : "exactly ";
          case UNSURE -> band ? "perhaps within " : "not surely above or below ";
        };
    return where
        + switch (yardstick.kind()) {
          case EXPECT -> "what “" + yardstick.name() + "” expects";
          case FAIR_SHARE -> "the fair share";
          case SIGN -> "zero";
        };
  }

  static Guides guides(Yardstick yardstick) {
    return new Guides(
        null,
        "",
        Double.isFinite(yardstick.low()) ? yardstick.low() : null,
        Double.isFinite(yardstick.high()) ? yardstick.high() : null);
  }

  private List<Guesses.Standing> conclusions() {
    return guesses.standings().stream().filter(one -> one.side() != Yardstick.Side.UNSURE).toList();
  }

  public String answer() {
    if (guesses.tried() == 0) {
      return "";
    }
    Map<String, List<String>> sidesByBlame = new LinkedHashMap<>();
    for (Guesses.Standing standing : conclusions()) {
      Probe overturning = standing.overturnedBy();
      if (overturning != null) {
        List<String> blamed =
            overturning.turns().stream()
                .map(turn -> turn.dial().setting().name())
                .distinct()
                .toList();
        sidesByBlame
            .computeIfAbsent(Labels.some(blamed, MOST_BLAMED), unused -> new ArrayList<>())
            .add(brief(standing));
      }
    }
    List<String> doubted =
        conclusions().stream()
            .filter(one -> one.threatenedBy() != null)
            .map(GuessText::brief)
            .toList();
    List<String> sentences = new ArrayList<>();
    sidesByBlame.forEach(
        (blamed, sides) ->
            sentences.add(
                "With other guesses at %s it would not be %s."
                    .formatted(blamed, Spelling.list(sides, "or"))));
    if (!doubted.isEmpty()) {
      sentences.add("With other guesses it might not be " + Spelling.list(doubted, "or") + ".");
    }
    if (!sentences.isEmpty()) {
      return String.join(" ", sentences);
    } else if (conclusions().isEmpty()) {
      return swing();
    }
    return "It stays %s under %s."
        .formatted(
            Spelling.list(conclusions().stream().map(GuessText::brief).toList(), "and"),
            guesses.proven() ? "every other guess" : "the furthest guesses that a search found");
  }

  private String swing() {
    Probe lowest = guesses.furthest(-1);
    Probe highest = guesses.furthest(1);
    if (lowest == null && highest == null) {
      return guesses.proven() ? "No guess moves it." : "No guess was found to move it.";
    }
    return "Other guesses take it "
        + (lowest == null ? "" : "down to " + figure(lowest))
        + (lowest == null || highest == null ? "" : " and ")
        + (highest == null ? "" : "up to " + figure(highest))
        + ".";
  }

  private static String figure(Probe probe) {
    return probe.value().exact()
        ? Numbers.value(probe.value())
        : Numbers.withInterval(probe.value());
  }

  /** What was tried, how far it swings, and how each conclusion fares. */
  public List<String> lines() {
    if (guesses.varied().isEmpty()) {
      return List.of("The scenario reads no `assume`d guess.");
    } else if (guesses.tried() == 0) {
      return List.of("The scenario's guesses have no other values to try.");
    }
    List<String> lines = new ArrayList<>();
    int count = guesses.varied().size();
    lines.add(
        (count == 1
                ? "The one guess was varied over its range"
                : "The " + count + " guesses were varied together over their ranges")
            + ", in "
            + (guesses.proven() ? "every way. " : Spelling.counted(guesses.tried(), "way") + ". ")
            + swing());
    Probe strongest = guesses.strongest();
    if (strongest != null && count > 1) {
      lines.add("Alone, " + strongest.turn().written() + " takes it to " + figure(strongest) + ".");
    } else if (strongest == null && guesses.extremes().stream().anyMatch(Probe::moves)) {
      lines.add("No one guess was found to do that alone.");
    }
    conclusions().forEach(standing -> lines.add(fate(standing)));
    if (!guesses.proven()) {
      lines.add("This is a search and no proof: guesses that weren't tried may go further.");
    }
    return lines;
  }

  private String fate(Guesses.Standing standing) {
    Probe overturning = standing.overturnedBy();
    Probe threat = standing.threatenedBy();
    if (overturning != null) {
      return "Overturned: it is not %s with %s, which %s %s."
          .formatted(
              brief(standing),
              WhyText.named(overturning.turns()),
              overturning.turns().size() == 1 ? "gives" : "together give",
              figure(overturning));
    } else if (threat != null) {
      return "It may not be %s with %s: %s."
          .formatted(brief(standing), WhyText.named(threat.turns()), figure(threat));
    }
    return "It stays " + brief(standing) + (guesses.proven() ? "." : " at the furthest found.");
  }
}
