package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.Margin;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads a target as it is typed. It may start with a scenario, as an {@code expect} does. */
record TargetParser(Setup base, Margin margin) {
  private static final Pattern SUBJECT =
      Pattern.compile("([\\p{L}\\p{N}_]++)\\s*+(?:\\((.*?)\\)\\s*+)?:\\s*+(.*)");
  private static final Pattern GOAL = Pattern.compile("(?i)(highest|lowest)\\s++(.*)");
  private static final Pattern BETWEEN =
      Pattern.compile("(?i)(.*)\\bbetween\\s([^()]+)\\sand\\s([^()]+)");
  private static final Pattern COMPARISON = Pattern.compile("(.*[^<>=!])([<>=]?=)([^<>=()]*)");

  /** The scenario that a target starts with, if it does. */
  static @Nullable String scenarioOf(String typed) {
    Matcher subject = SUBJECT.matcher(typed.strip());
    return subject.matches() ? subject.group(1) : null;
  }

  Target parse(String typed) {
    String whole = Typeset.plain(typed).replace("≤", "<=").replace("≥", ">=").strip();
    Matcher subject = SUBJECT.matcher(whole);
    boolean named = subject.matches();
    String text = named ? subject.group(3) : whole;
    Subject about =
        new Subject(
            whole,
            text,
            base.game().book().scenario(named ? subject.group(1) : base.scenario()),
            named ? given(subject.group(2)) : Settings.NONE);
    Matcher goal = GOAL.matcher(text);
    Matcher between = BETWEEN.matcher(text);
    Matcher comparison = COMPARISON.matcher(text);
    if (goal.matches()) {
      boolean highest = goal.group(1).equalsIgnoreCase("highest");
      return target(
          highest ? Target.Kind.HIGHEST : Target.Kind.LOWEST, about, goal.group(2), null, null);
    } else if (between.matches()) {
      return target(
          Target.Kind.BOUNDS, about, between.group(1), between.group(2), between.group(3));
    } else if (!comparison.matches()) {
      throw new DiagnosticException(
          Diagnostic.error("`" + typed + "` is not a target")
              .help(
                  "write a measure and its value, such as `mean(wins)=50%`; or `M between A and"
                      + " B`, `M >= A`, `M <= A`, `highest M` or `lowest M`"));
    }
    String sign = comparison.group(2);
    return target(
        sign.startsWith("=") ? Target.Kind.VALUE : Target.Kind.BOUNDS,
        about,
        comparison.group(1),
        sign.equals("<=") ? null : comparison.group(3),
        sign.equals(">=") ? null : comparison.group(3));
  }

  private record Subject(String label, String test, Scenario scenario, Settings settings) {}

  private static Settings given(@Nullable String list) {
    List<String> changes = new ArrayList<>();
    if (list == null || list.isBlank()) {
      return Settings.NONE;
    }
    Settings.splitAtCommas(list).forEach(one -> changes.add(one.replaceFirst(":", "=")));
    return Settings.parse(String.join(",", changes));
  }

  private Target target(
      Target.Kind kind, Subject about, String text, @Nullable String from, @Nullable String to) {
    Scenario scenario = about.scenario();
    Measure measure = base.game().setup(scenario.name(), Settings.NONE).measure(text.strip());
    BigFraction low = bound(from, measure, scenario);
    BigFraction high = bound(to, measure, scenario);
    if (low != null && high != null && low.compareTo(high) > 0) {
      throw new DiagnosticException(
          Diagnostic.error("in `" + about.test() + "`, the lower bound is above the upper one")
              .help("put the smaller bound first"));
    }
    return new Target(
        kind,
        new Expectation(
            about.label(),
            scenario.name(),
            about.settings(),
            measure,
            low,
            high,
            about.test(),
            scenario.span()),
        margin);
  }

  private static @Nullable BigFraction bound(
      @Nullable String number, Measure measure, Scenario scenario) {
    if (number == null) {
      return null;
    }
    BigFraction bound = Fractions.parseExactly(number.replace("_", "").strip());
    double value = Fractions.quotient(bound);
    if (measure.isChance(scenario.reports()) && (value < 0 || value > 1)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`" + measure.written() + "` is a chance, so it can't be " + number.strip())
              .help("write a percentage with its sign, such as `50%`"));
    }
    return bound;
  }
}
