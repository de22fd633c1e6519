package oddsmith.reports.why;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.why.Levers;
import oddsmith.experiments.why.Probe;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What moves a measure, in words. A nudge that was not dropped played so many trials. */
public record LeverText(Levers levers, long trials) {
  public static final String TITLE = "What moves it";
  public static final String STEP =
      "A number steps by a tenth of itself (0 by a twentieth of its range), and by at least 1.";

  private static final int MOST_NAMED = 3;

  public String answer() {
    List<Probe> sure = levers.sure();
    if (levers.rules().isEmpty()) {
      return "No param or ruling could be nudged.";
    } else if (sure.isEmpty()) {
      return levers.rules().stream().allMatch(probe -> probe.change().exact())
          ? "No nudge of a param or ruling moves it."
          : "No nudge of a param or ruling was found to move it.";
    }
    List<Probe> leaders = sure.stream().filter(one -> levers.rankOf(one).best() == 1).toList();
    if (levers.isLargest(leaders.get(0))) {
      return "It is moved most"
          + (leaders.size() > 1 ? ", and equally," : "")
          + " by "
          + some(leaders)
          + ".";
    } else if (leaders.size() > 1) {
      return "It is moved by " + some(leaders) + ", in no sure order.";
    }
    return (sure.size() == 1 ? "The one nudge found to move it is " : "The largest nudge found is ")
        + some(leaders)
        + ".";
  }

  private static String some(List<Probe> probes) {
    return Labels.some(probes.stream().map(LeverText::withChange).toList(), MOST_NAMED);
  }

  private static String withChange(Probe probe) {
    return probe.turn().written() + " (" + WhyText.signed(probe.change()) + ")";
  }

  /** The first of those that surely move it. */
  public TextTable ranking(int most) {
    TextTable table =
        new TextTable().words("Rank", "Change", "From", "Kind").figures("Moves it by", "To");
    for (Probe probe : levers.sure().stream().limit(most).toList()) {
      Levers.Rank rank = levers.rankOf(probe);
      table.row(
          rank.best() + (rank.worst() > rank.best() ? "–" + rank.worst() : ""),
          probe.turn().written(),
          probe.turn().dial().value().written(),
          kind(probe.turn().dial().setting()),
          WhyText.signed(probe.change()),
          probe.value().exact() ? Numbers.value(probe.value()) : "");
    }
    return table;
  }

  /** Every nudge, whatever came of it. */
  public TextTable everyNudge() {
    List<List<String>> rows = new ArrayList<>();
    for (List<Probe> probes : List.of(levers.rules(), levers.inputs())) {
      for (Probe probe : probes) {
        rows.add(
            List.of(
                probe.turn().written(),
                probe.turn().dial().setting().description(),
                probe.difference().verdict().written(),
                WhyText.signed(probe.change()),
                NumberText.trials(probe.run())));
      }
    }
    return TextTable.ofFigures(
        List.of("Change", "About", "Verdict", "Moves it by", "Trials"), 3, rows);
  }

  public static String kind(Setting setting) {
    return switch (setting.kind()) {
      case INPUT, PLAY -> "input";
      case PARAM -> setting.assumed() ? "guess" : "param";
      case RULING -> setting.assumed() ? "guess" : "ruling";
    };
  }

  /** What became of the nudges that aren't among the first so many. */
  public String rest(int shown) {
    List<Probe> open =
        levers.rules().stream().filter(one -> !one.moves() && !one.change().exact()).toList();
    int more = Math.max(0, levers.sure().size() - shown);
    int idle = levers.rules().size() - levers.sure().size() - open.size();
    List<String> parts = new ArrayList<>();
    if (more > 0) {
      parts.add(more + " more with a sure effect");
    }
    if (idle > 0) {
      parts.add(idle + " with no effect");
    }
    if (!open.isEmpty()) {
      parts.add(open.size() + " with no sure effect" + doubt(open));
    }
    return parts.isEmpty()
        ? ""
        : "Of "
            + Spelling.counted(levers.rules().size(), "nudge")
            + ": "
            + Spelling.list(parts, "and")
            + ".";
  }

  private String doubt(List<Probe> open) {
    long dropped = open.stream().filter(one -> one.run().trials() < trials).count();
    double most = open.stream().mapToDouble(Probe::greatestSize).max().orElseThrow();
    if (dropped > 0) {
      return " (" + dropped + " were dropped early, and may hide one)";
    }
    return Double.isFinite(most)
        ? " (at most " + Numbers.margin(most, open.get(0).change().unit()) + ")"
        : " (too few trials)";
  }

  public String inputs() {
    List<Probe> sure = levers.inputs().stream().filter(Probe::moves).toList();
    return sure.isEmpty() ? "" : "The scenario's inputs move it too: " + some(sure) + ".";
  }
}
