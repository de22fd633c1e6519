package oddsmith.reports.printouts;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.reports.print.Page;

/** Wording that several printouts share. */
final class Phrases {
  private Phrases() {}

  static String title(Run run) {
    return run.title().isEmpty() ? run.scenario() : run.scenario() + ": " + run.title();
  }

  /** Says how the figures were found. */
  static String method(Run run) {
    if (!run.isExact()) {
      return "Sampled: "
          + Spelling.counted(run.trials(), "trial")
          + ", seed "
          + run.seed()
          + ". Each ± or bracketed range is a 95% interval.";
    }
    if (run.unresolved() == 0) {
      return "Solved exactly.";
    }
    BigDecimal tail = new BigDecimal(run.unresolved()).round(new MathContext(2, RoundingMode.UP));
    return "Solved exactly, but for an endless tail: a chance of "
        + tail.toString().replace('E', 'e')
        + " is left out.";
  }

  static String methodName(Run run) {
    return run.isExact() ? "exact" : "sampled";
  }

  static String unsettled(Run run) {
    return run.unsettled().isEmpty()
        ? ""
        : "Not settled to the precision asked for: " + Spelling.list(run.unsettled(), "and") + ".";
  }

  /** The inputs, and whatever else was set, apart from those named. */
  static String settings(Run run, Collection<String> varied) {
    List<Setting> shown = new ArrayList<>();
    for (Setting setting : run.settings()) {
      if ((setting.kind() == Setting.Kind.INPUT || setting.changed())
          && !varied.contains(setting.name())) {
        shown.add(setting);
      }
    }
    return listed("Settings: ", shown);
  }

  /** Ends a page with what its results rest on. */
  static Page withSmallPrint(Page page, Run run, Collection<String> varied, List<String> caveats) {
    List<Setting> rulings = new ArrayList<>();
    List<Setting> guesses = new ArrayList<>();
    for (Setting setting : run.settings()) {
      if (run.settingsRead().contains(setting.name()) && !varied.contains(setting.name())) {
        if (setting.assumed()) {
          guesses.add(setting);
        } else if (setting.kind() == Setting.Kind.RULING) {
          rulings.add(setting);
        }
      }
    }
    return page.paragraph(
            listed("Rulings: ", rulings), listed("Assumptions (the modeller's guesses): ", guesses))
        .bullets("Caveats:", caveats);
  }

  private static String listed(String lead, List<Setting> settings) {
    StringJoiner list = new StringJoiner(", ", lead, "").setEmptyValue("");
    for (Setting setting : settings) {
      list.add(setting.name() + "=" + setting.value().written());
    }
    return list.toString();
  }

  /** A report by the name that commands take, and by its label where the pack gives it one. */
  static String report(Report report) {
    boolean plain = report.label().equals(Spelling.inWords(report.name()));
    return plain ? report.name() : report.name() + " (" + report.label() + ")";
  }

  static String figure(Figure figure) {
    Report report = figure.report();
    return report.keyType() == null
        ? report.name()
        : report.name() + "[" + figure.keyValue().orElseThrow().label() + "]";
  }

  static String metric(Metric metric) {
    Figure figure = metric.summary().figure();
    if (metric.kind() == Metric.Kind.SHARE) {
      return "share(" + figure(figure) + ")";
    } else if (figure.report().type() instanceof Type.EnumType type) {
      return figure(figure) + ": " + type.members().get(type.indexOf(metric.member())).label();
    }
    return figure(figure);
  }

  /** An exact value alone, and a sampled one with its interval. */
  static String cell(Estimate estimate) {
    return estimate.exact() ? Numbers.value(estimate) : Numbers.withInterval(estimate);
  }

  /** Adds the value, the ends of its interval and any fraction to an object. */
  static Map<String, Object> put(Map<String, Object> json, String key, Estimate estimate) {
    json.put(key, estimate.value());
    json.put("low", estimate.low());
    json.put("high", estimate.high());
    if (estimate.fraction() != null) {
      json.put("fraction", Numbers.fraction(estimate.fraction()));
    }
    return json;
  }
}
