package oddsmith.reports.wording;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;

/** Reports, measures, settings and methods as words. {@link NumberText} has the numbers. */
public final class Labels {
  public static final String ALL_EXACT = "All figures are exact.";

  private static final String SHARE = "share of trials";
  private static final Pattern SIMPLE_TEST =
      Pattern.compile(
          "chance\\(\\s*[\\p{L}\\p{N}_]+(?:\\[[^]]*]){0,2}\\s*(>=|<=|==|!=|>|<|in)\\s*(-?\\d{1,10})(?:\\s*\\.\\.\\s*(-?\\d{1,10}))?\\s*\\)");

  private Labels() {}

  /** What is measured, without how: "Arrives", "Outcome: Lost at sea", "Relics: 3 or more". */
  public static String subject(Measure measure, Report report) {
    String label = report.label();
    if (measure.isCompound()) {
      return Formulas.inWords(measure.written());
    } else if (measure.followsSettings()) {
      return label
          + ": "
          + Formulas.inWords(measure.written()).replaceAll("^\\w+\\((.*)\\)$", "$1");
    }
    if (measure.key() != null) {
      label += ", " + key(report, measure.key());
    }
    if (measure.kind() != Measure.Kind.CHANCE) {
      return label;
    }
    IntPredicate counts = measure.outcomes();
    if (report.type() instanceof Type.EnumType type) {
      List<String> in = labels(type, counts);
      List<String> out = labels(type, counts.negate());
      return label
          + ": "
          + (in.isEmpty() || (out.size() == 1 && in.size() > 2)
              ? "not " + Spelling.list(out, "or")
              : Spelling.list(in, "or"));
    }
    if (report.type().equals(Type.BOOL) && counts.test(0) != counts.test(1)) {
      return counts.test(1) ? label : label + ": no";
    }
    return label + ": " + test(measure.written());
  }

  /** The keys that a measure names. */
  private static String key(Report report, String pattern) {
    List<String> wanted = KeyPatterns.parts(pattern, report);
    StringJoiner words = new StringJoiner(", ");
    for (int i = 0; i < Math.min(wanted.size(), report.keys().size()); i++) {
      Type.Key key = report.keys().get(i);
      String written = wanted.get(i);
      if (key.type() instanceof Type.EnumType type && type.indexOf(written) >= 0) {
        words.add(type.members().get(type.indexOf(written)).label());
      } else if (!written.equals(KeyPatterns.EVERY)) {
        words.add(inSentence(key.label()) + " " + written);
      }
    }
    return words.toString();
  }

  private static List<String> labels(Type.EnumType type, IntPredicate wanted) {
    return IntStream.range(0, type.members().size())
        .filter(wanted)
        .mapToObj(i -> type.members().get(i).label())
        .toList();
  }

  private static String test(String written) {
    Matcher simple = SIMPLE_TEST.matcher(written);
    if (!simple.matches()) {
      return Formulas.inWords(written).replaceAll("^chance\\(|\\)$", "");
    }
    String number = simple.group(2);
    return switch (simple.group(1)) {
      case ">=" -> number + " or more";
      case "<=" -> number + " or less";
      case ">" -> "more than " + number;
      case "<" -> "less than " + number;
      case "!=" -> "not " + number;
      default -> simple.group(3) == null ? "exactly " + number : number + " to " + simple.group(3);
    };
  }

  /** How it is measured: "chance", "average". A compound measure says so itself. */
  public static String statistic(Measure measure, Report report) {
    if (measure.isCompound()) {
      return "";
    }
    return switch (measure.kind()) {
      case MEAN -> report.type().equals(Type.INT) ? "average" : "chance";
      case SD -> "standard deviation";
      case MEDIAN -> "median";
      case CHANCE, DISTRIBUTION -> "chance";
      case SHARE -> SHARE;
    };
  }

  /** Both together: "Relics (average)". */
  public static String quantity(Measure measure, Report report) {
    return measure.isCompound()
        ? subject(measure, report)
        : subject(measure, report) + " (" + statistic(measure, report) + ")";
  }

  /** A figure's key in words, or nothing where it has none: "Dwarfs", "Seat 2". */
  public static String key(Figure figure) {
    return figure.keyInWords();
  }

  /** What tells a number from the others of its report: "Seat 2", "Lost at sea". */
  public static String part(Metric metric) {
    Figure figure = metric.figure();
    String member =
        figure.report().type() instanceof Type.EnumType type && type.indexOf(metric.member()) >= 0
            ? type.members().get(type.indexOf(metric.member())).label()
            : "";
    String key = key(figure);
    return key + (key.isEmpty() || member.isEmpty() ? "" : ": ") + member;
  }

  /** A report's label, and what its keys are if it has any: "Relics by seat". */
  public static String byKey(Report report) {
    if (report.keyType() == null) {
      return report.label();
    }
    return report.label()
        + " by "
        + (report.keyLabel().isEmpty() ? "key" : inSentence(report.keyLabel()));
  }

  /** A headline number: "Relics, Seat 2 (average)". */
  public static String metric(Metric metric) {
    return metric.measure().isCompound()
        ? Formulas.inWords(metric.name())
        : subject(metric) + " (" + statistic(metric.measure(), metric.figure().report()) + ")";
  }

  /** The same to open a sentence. */
  public static String metricInProse(Metric metric) {
    if (metric.measure().isCompound()) {
      return "“" + metric(metric) + "”";
    }
    Figure figure = metric.figure();
    String key = key(figure);
    return quantityInProse(withoutKey(metric), figure.report())
        + (key.isEmpty() ? "" : " for " + key);
  }

  /** A measure to open a sentence: The chance of “Arrives”. */
  public static String quantityInProse(Measure measure, Report report) {
    return measure.isCompound()
        ? "“" + subject(measure, report) + "”"
        : inProse(statistic(measure, report), subject(measure, report));
  }

  private static String inProse(String statistic, String subject) {
    return "The "
        + statistic
        + (statistic.equals(SHARE) ? " that report “" : " of “")
        + subject
        + "”";
  }

  private static String subject(Metric metric) {
    Figure figure = metric.figure();
    String key = key(figure);
    return subject(withoutKey(metric), figure.report()) + (key.isEmpty() ? "" : ", " + key);
  }

  /** A metric's key is worded apart from its measure. */
  private static Measure withoutKey(Metric metric) {
    Measure measure = metric.measure();
    return new Measure(
        measure.kind(), measure.report(), null, measure.outcomes(), measure.written());
  }

  /** "Season: Winter; Haven: Yes". */
  public static String settings(List<Setting> settings) {
    return settings.stream()
        .map(s -> s.label() + ": " + value(s))
        .collect(Collectors.joining("; "));
  }

  /** A setting's value. A table that ends in a run of one value gives it once. */
  public static String value(Setting setting) {
    List<String> items = setting.value().parts().stream().map(Datum::label).toList();
    // A list that isn't full has no rest to speak of.
    boolean full = setting.type() instanceof Type.ListType list && items.size() == list.capacity();
    if (!full && !(setting.type() instanceof Type.ArrayType)) {
      return setting.value().label();
    }
    Type.EnumType index = setting.type() instanceof Type.ArrayType table ? table.index() : null;
    if (index != null) {
      return IntStream.range(0, items.size())
          .mapToObj(i -> index.members().get(i).label() + " " + items.get(i))
          .collect(Collectors.joining(", "));
    }
    int end = items.size();
    while (end > 1 && items.get(end - 1).equals(items.get(end - 2))) {
      end--;
    }
    return String.join(" / ", items.subList(0, end))
        + (end == items.size() ? "" : end == 1 ? " for all" : " for the rest");
  }

  /** Whether a setting is off, none or 0, and so goes without saying. */
  public static boolean addsNothing(Setting setting) {
    return setting.value().written().matches("false|none|0|no_.*");
  }

  /** To follow "with": season set to Winter and haven on. */
  public static String settingsInProse(List<Setting> settings) {
    return Spelling.list(settings.stream().map(Labels::inProse).toList(), "and");
  }

  private static String inProse(Setting setting) {
    String name =
        Lineup.isOfOneSeat(setting)
            ? inSentence(setting.label())
            : setting.name().replace('_', ' ');
    return name
        + (setting.type().equals(Type.BOOL)
            ? setting.value().scalar() == 0 ? " off" : " on"
            : " set to " + value(setting));
  }

  /** The title of the run's scenario. */
  public static String title(Run run) {
    return run.title().isEmpty() ? Spelling.inWords(run.scenario()) : run.title();
  }

  /** "100,000 trials of each case". */
  public static String trials(List<Run> sampled) {
    LongSummaryStatistics trials = sampled.stream().mapToLong(Run::keptTrials).summaryStatistics();
    return (trials.getMin() == trials.getMax() ? "" : Spelling.number(trials.getMin()) + " to ")
        + Spelling.counted(trials.getMax(), "trial")
        + (sampled.size() > 1 ? " of each case" : "");
  }

  /** Says how the seats played, and that the runs are exact or how they were sampled. */
  public static String method(Collection<Run> runs) {
    return (played(runs) + " " + solvedOrSampled(runs)).strip();
  }

  /** Says how each seat played, or nothing where there is no choice. */
  public static String played(Collection<Run> runs) {
    return Lineup.sentence(runs.stream().map(Run::lineup).toList());
  }

  private static String solvedOrSampled(Collection<Run> runs) {
    List<Run> sampled = runs.stream().filter(run -> !run.isExact()).toList();
    double unresolved = runs.stream().mapToDouble(Run::unresolved).max().orElse(0);
    String tail =
        unresolved == 0
            ? ""
            : ", but for an endless tail with a chance of "
                + Numbers.value(IntervalEstimate.solved(IntervalEstimate.Unit.CHANCE, unresolved));
    if (runs.stream().anyMatch(Run::rounded)) {
      tail = ", to within 1e-9";
    }
    if (sampled.isEmpty()) {
      return unresolved == 0 ? ALL_EXACT : "Exact" + tail + ".";
    }

    return (sampled.size() < runs.size()
            ? "Exact where marked" + tail + "; otherwise sampled from "
            : "Sampled from ")
        + trials(sampled)
        + " with seed "
        + sampled.get(0).seed()
        + ". Intervals are 95%.";
  }

  /** A label without its opening capital, unless it has others and so looks like a name. */
  public static String inSentence(String label) {
    if (label.isEmpty()) {
      return label;
    }
    int first = label.offsetByCodePoints(0, 1);
    boolean name = label.substring(first).codePoints().anyMatch(Character::isUpperCase);
    return name
        ? label
        : label.substring(0, first).toLowerCase(Locale.ROOT) + label.substring(first);
  }

  /** A label with an opening capital. */
  public static String opening(String label) {
    int first = label.isEmpty() ? 0 : label.offsetByCodePoints(0, 1);
    return label.substring(0, first).toUpperCase(Locale.ROOT) + label.substring(first);
  }

  /** Text that ends as a sentence does. */
  public static String sentence(String text) {
    return text.isEmpty() || ".?!".indexOf(text.charAt(text.length() - 1)) >= 0 ? text : text + ".";
  }

  /** A list that names the first few and counts the rest. */
  public static String some(List<String> items, int most) {
    if (items.size() <= most + 1) {
      return Spelling.list(items, "and");
    }
    return String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
  }

  /** The verdict on a difference, with its margin or the trials that would settle it. */
  public static String verdict(Difference one) {
    return switch (one.verdict()) {
      case HIGHER, LOWER -> one.verdict().written();
      case SAME ->
          one.change().exact()
              ? "the same"
              : "the same within " + Numbers.margin(one.margin(), one.change().unit());
      case NO_TRIAL_DIFFERED ->
          one.verdict().written()
              + (Double.isFinite(one.mostPossible())
                  ? " (within " + NumberText.mostPossible(one) + ")"
                  : "");
      case TOO_CLOSE_TO_CALL ->
          "too close to call (try "
              + Spelling.number(one.trialsToTry())
              + " trials"
              + (one.trialsToTry() < one.trialsNeeded()
                  ? "; at worst " + Spelling.number(one.trialsNeeded())
                  : "")
              + ")";
    };
  }

  /** The scenario's name, and its title if it has one. */
  public static String heading(Run run) {
    return run.title().isEmpty() ? run.scenario() : run.scenario() + ": " + run.title();
  }

  /** How the figures of one run were found, for the top of a printout. */
  public static String howFound(Run run) {
    if (!run.isExact()) {
      return "Sampled: "
          + Spelling.counted(run.trials(), "trial")
          + ", seed "
          + run.seed()
          + ". Each ± or bracketed range is a 95% interval.";
    }
    if (run.rounded()) {
      return "Solved to within 1e-9, in decimals.";
    } else if (run.unresolved() == 0) {
      return "Solved exactly.";
    }
    BigDecimal tail = new BigDecimal(run.unresolved()).round(new MathContext(2, RoundingMode.UP));
    return "Solved exactly, but for an endless tail: a chance of "
        + tail.toString().replace('E', 'e')
        + " is left out.";
  }

  public static String methodName(Run run) {
    return run.isExact() ? "exact" : "sampled";
  }

  public static String unsettled(Run run) {
    return run.unsettled().isEmpty()
        ? ""
        : "Not settled to the precision asked for: " + Spelling.list(run.unsettled(), "and") + ".";
  }

  /** A report by the name that commands take, and by its label where the pack gives it one. */
  public static String typedName(Report report) {
    boolean plain = report.label().equals(Spelling.inWords(report.name()));
    return plain ? report.name() : report.name() + " (" + report.label() + ")";
  }

  /** A figure by the name that commands take: {@code relics[Dwarfs]}. */
  public static String typedName(Figure figure) {
    return figure.keyValues().stream()
        .map(key -> "[" + key.label() + "]")
        .collect(Collectors.joining("", figure.report().name(), ""));
  }

  public static String typedName(Metric metric) {
    Figure figure = metric.summary().figure();
    if (metric.asked() != null) {
      return metric.name();
    } else if (metric.kind() == Metric.Kind.SHARE) {
      return "share(" + typedName(figure) + ")";
    } else if (figure.report().type() instanceof Type.EnumType type) {
      return typedName(figure) + ": " + type.members().get(type.indexOf(metric.member())).label();
    }
    return typedName(figure);
  }

  /**
   * The inputs and whatever else was set, as typed, apart from those that a sweep varies and those
   * that {@link #played} states.
   */
  public static String typedSettings(Run run, Collection<String> varied) {
    return typedSettings(
        "Settings: ",
        run,
        varied,
        one ->
            one.kind() == Setting.Kind.INPUT || (one.changed() && one.kind() != Setting.Kind.PLAY));
  }

  /** The wanted settings after a lead, or nothing if there are none. */
  public static String typedSettings(
      String lead, Run run, Collection<String> varied, Predicate<Setting> wanted) {
    StringJoiner list = new StringJoiner(", ", lead, "").setEmptyValue("");
    for (Setting setting : run.settings()) {
      if (wanted.test(setting) && !varied.contains(setting.name())) {
        list.add(setting.name() + "=" + setting.value().written());
      }
    }
    return list.toString();
  }

  /** Headings that differ by more than case: a repeat is numbered. */
  public static List<String> distinct(List<String> headings) {
    List<String> distinct = new ArrayList<>();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String plain : headings) {
      String heading = plain.strip();
      for (int n = 2; !taken.add(heading); n++) {
        heading = (plain.strip() + " (" + n + ")").strip();
      }
      distinct.add(heading);
    }
    return distinct;
  }
}
