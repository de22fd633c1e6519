package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;
import org.jspecify.annotations.Nullable;

/**
 * The answer of a comparison. It says that a figure moves only on that verdict, and rules out a
 * change only by the verdict's bounds, which all hold together. So picking among them is safe.
 */
public final class ChangeAnswer {
  private static final int MOST_NAMED = 2;
  private static final int MOST_ROWS = 10;
  private static final Guides NO_CHANGE = Guides.NONE.withLevel(0, "No change");

  /** Sure changes by their sure part, and then those that leave most room for one. */
  private static final Comparator<Difference> SUREST_FIRST =
      Comparator.comparingDouble(Difference::sureSize)
          .thenComparingDouble(Difference::mostPossible)
          .reversed();

  private final ComparisonResult comparison;
  private final Shortlist shortlist;

  ChangeAnswer(ComparisonResult comparison, Focus focus) {
    this.comparison = comparison;
    shortlist = new Shortlist(comparison.base(), focus, false);
  }

  /** Of each report that surely moves, the figure that moves furthest; the furthest first. */
  public static List<Difference> movers(Variant variant) {
    Set<String> reports = new HashSet<>();
    return variant.differences().stream()
        .filter(Difference::moves)
        .sorted(
            Comparator.comparing((Difference one) -> one.metric().kind() == Metric.Kind.SHARE)
                .thenComparing(SUREST_FIRST))
        .filter(one -> reports.add(one.metric().figure().report().name()))
        .toList();
  }

  private List<Topic> lead(List<Variant> variants) {
    return shortlist
        .lead(topic -> variants.stream().anyMatch(one -> !topic.differences(one).isEmpty()))
        .stream()
        .map(Topic::plain)
        .toList();
  }

  private static List<Difference> differences(List<Topic> topics, Variant variant) {
    return topics.stream().flatMap(one -> one.differences(variant).stream()).toList();
  }

  private Answer answer(@Nullable Sketch picture, String... sentences) {
    String condition = SelectionText.condition(comparison.base().answers().asked());
    return new Answer(Stream.concat(Stream.of(condition), Stream.of(sentences)).toList(), picture);
  }

  Answer ofOne(Variant variant, String name, String checks) {
    List<Topic> topics = lead(List.of(variant));
    List<Difference> all = differences(topics, variant);
    String with = "With " + name + ", ";
    if (all.isEmpty()) {
      return answer(null, with + "the two sides have no figure in common", checks);
    }
    Sketch picture = all.size() == 1 ? beforeAndAfter(all.get(0)) : byKey(topics, variant);
    if (variant.untouched()) {
      return answer(
          picture,
          with + "nothing moves: it leaves this scenario's rules just as they were",
          checks);
    }
    String main = all.size() == 1 ? fate(all.get(0)) : fates(topics, variant);
    String elsewhere =
        all.stream().anyMatch(Difference::moves)
            ? ""
            : movers(variant).stream().findFirst().map(one -> "But " + fate(one)).orElse("");
    return answer(picture, with + main, elsewhere, checks);
  }

  private static String fate(Difference one) {
    String subject = Topic.inProse(one.metric()) + Topic.among(one.metric());
    String was = NumberText.told(one.before());
    String now = NumberText.told(one.after());
    if (one.moves()) {
      // Shared luck can make a change sure that each side's own interval would hide.
      boolean plain = one.change().exact() && !was.equals(now);
      return subject
          + (one.verdict() == Difference.Call.HIGHER ? " rises" : " falls")
          + " from "
          + was
          + " to "
          + now
          + (plain ? "" : " (" + signed(one) + ")");
    }
    return one.change().exact()
        ? subject + " stays at " + now
        : unmoved(subject, "", List.of(one), most(List.of(one)));
  }

  private static String fates(List<Topic> topics, Variant variant) {
    List<Difference> all = differences(topics, variant);
    String subject = topics.get(0).inProse();
    String any = " for any " + Topic.nouns(topics, "or");
    List<String> limits = new ArrayList<>();
    for (Topic topic : topics) {
      List<Difference> open =
          topic.differences(variant).stream().filter(one -> !one.moves()).toList();
      if (!open.isEmpty()) {
        limits.add(most(open) + (topics.size() == 1 ? "" : " by " + topic.noun()));
      }
    }
    List<Difference> still = all.stream().filter(one -> !one.moves()).toList();
    String limit = Spelling.list(limits, "or");
    if (still.size() == all.size()) {
      return isExact(all) ? subject + " doesn't move" + any : unmoved(subject, any, all, limit);
    }
    List<String> ways =
        Stream.of(
                going(all, Difference.Call.HIGHER, "rises"),
                going(all, Difference.Call.LOWER, "falls"))
            .filter(one -> !one.isEmpty())
            .toList();
    return subject
        + " "
        + String.join(", and ", ways)
        + (isExact(still) || !isBounded(still) ? "" : "; no other moves by more than " + limit);
  }

  private static String going(List<Difference> all, Difference.Call way, String verb) {
    List<String> names =
        all.stream()
            .filter(one -> one.verdict() == way)
            .sorted(SUREST_FIRST)
            .map(one -> Labels.part(one.metric()) + " (" + signed(one) + ")")
            .toList();
    return names.isEmpty() ? "" : verb + " for " + Labels.some(names, MOST_NAMED);
  }

  /** For sampled figures, none of which surely moves. */
  private static String unmoved(String subject, String any, List<Difference> all, String limit) {
    if (!isBounded(all)) {
      return "there are too few trials to tell whether " + subject + " moves" + any;
    }
    String ruledOut = "a change of more than " + limit + " is ruled out";
    if (all.stream().allMatch(one -> one.differing() == 0 && one.change().value() == 0)) {
      return "no trial differed in " + subject + any + "; " + ruledOut;
    } else if (all.stream().allMatch(Difference::withinMargin)) {
      return subject + " moves little or not at all" + any + "; " + ruledOut;
    }
    return "these trials can't tell whether " + subject + " moves" + any + "; " + ruledOut;
  }

  private static boolean isExact(List<Difference> all) {
    return all.stream().allMatch(one -> one.change().exact());
  }

  private static boolean isBounded(List<Difference> all) {
    return all.stream().allMatch(one -> Double.isFinite(one.mostPossible()));
  }

  private static String most(List<Difference> all) {
    return isBounded(all)
        ? NumberText.mostPossible(
            Collections.max(all, Comparator.comparingDouble(Difference::mostPossible)))
        : "";
  }

  private static String signed(Difference one) {
    IntervalEstimate change = one.change();
    return (change.value() > 0 ? "+" : "")
        + (change.exact() ? NumberText.brief(change) : Numbers.clearOfZero(change));
  }

  private static Sketch beforeAndAfter(Difference one) {
    return Sketch.of(
        Labels.metric(one.metric()),
        List.of(new Sketch.Row("Before", one.before()), new Sketch.Row("After", one.after())),
        Guides.NONE);
  }

  /**
   * Those that surely move, and each topic that then fits whole. The largest of the unsure ones are
   * never picked out, since luck picks them.
   */
  private static Sketch byKey(List<Topic> topics, Variant variant) {
    List<Difference> all = differences(topics, variant);
    Set<Difference> kept =
        new LinkedHashSet<>(
            all.stream().filter(Difference::moves).sorted(SUREST_FIRST).limit(MOST_ROWS).toList());
    for (Topic topic : topics) {
      List<Difference> own = topic.differences(variant);
      if (kept.isEmpty()
          || Stream.concat(kept.stream(), own.stream()).distinct().count() <= Sketch.MOST_ROWS) {
        kept.addAll(own.subList(0, Math.min(Sketch.MOST_ROWS, own.size())));
      }
    }
    List<Topic> shown =
        topics.stream()
            .filter(one -> one.differences(variant).stream().anyMatch(kept::contains))
            .toList();
    List<Sketch.Row> rows =
        all.stream()
            .filter(kept::contains)
            .map(one -> new Sketch.Row(Labels.part(one.metric()), one))
            .toList();
    return Sketch.of(
        "The change in "
            + topics.get(0).inProse()
            + ", by "
            + Topic.nouns(shown, "and")
            + Sketch.some(rows.size(), differences(shown, variant).size()),
        rows,
        NO_CHANGE);
  }

  /** A change, with the number of the lead topics that tells most about it. */
  private record Entry(String name, Difference most, boolean ofSeveral) {
    String key() {
      return ofSeveral ? " for " + Labels.part(most.metric()) : "";
    }
  }

  private static Sketch ranking(List<Entry> entries, String what) {
    List<Sketch.Row> rows =
        entries.stream()
            .limit(MOST_ROWS)
            .map(
                one ->
                    new Sketch.Row(
                        one.name() + (one.most().change().value() == 0 ? "" : one.key()),
                        one.most()))
            .toList();
    return Sketch.of("The " + what + Sketch.some(rows.size(), entries.size()), rows, NO_CHANGE);
  }

  Answer ofAll(String noun, String closing) {
    List<Variant> variants = comparison.variants();
    VariantNames names = new VariantNames(comparison);
    List<Topic> topics = lead(variants);
    List<Entry> entries = new ArrayList<>();
    List<Difference> still = new ArrayList<>();
    for (Variant variant : variants) {
      List<Difference> own = differences(topics, variant);
      boolean moves = own.stream().anyMatch(Difference::moves);
      still.addAll(moves ? List.of() : own);
      // With nothing sure, the first topic speaks for it: the others have more keys, so more luck.
      own.stream()
          .filter(
              one ->
                  moves
                      || one.metric()
                          .figure()
                          .report()
                          .equals(own.get(0).metric().figure().report()))
          .min(SUREST_FIRST)
          .ifPresent(one -> entries.add(new Entry(names.name(variant), one, own.size() > 1)));
    }
    if (entries.isEmpty()) {
      return answer(
          null, "No " + noun + " has a figure in common with the rules as they are", closing);
    } else if (variants.size() == 1) {
      return ofOne(variants.get(0), names.inProse(variants.get(0)), closing);
    }
    entries.sort(Comparator.comparing(Entry::most, SUREST_FIRST));
    List<Entry> moving = entries.stream().filter(one -> one.most().moves()).toList();

    boolean several = entries.stream().anyMatch(Entry::ofSeveral);
    String subject =
        several
            ? topics.get(0).inProse()
            : Topic.inProse(entries.get(0).most().metric())
                + Topic.among(entries.get(0).most().metric());
    String any = several ? " for any " + Topic.nouns(topics, "or") : "";
    String tried = Spelling.counted(entries.size(), noun);
    Sketch picture = ranking(entries, (several ? "furthest change in " : "change in ") + subject);
    if (moving.isEmpty()) {
      long others = variants.stream().filter(one -> !movers(one).isEmpty()).count();
      String main =
          isExact(still)
              ? subject + " doesn't move" + any
              : unmoved(subject, any, still, most(still));
      return answer(
          picture,
          "Under " + tried + ", " + main,
          others == 0 ? "" : "But other figures move under " + others + " of them",
          closing);
    }
    return answer(picture, effects(moving, still, tried, subject), closing);
  }

  private static String effects(
      List<Entry> moving, List<Difference> still, String tried, String subject) {
    List<String> effects =
        moving.stream()
            .map(one -> "“" + one.name() + "” (" + signed(one.most()) + one.key() + ")")
            .toList();
    String which =
        still.isEmpty()
            ? "Each of " + tried + " moves "
            : "Of "
                + tried
                + ", "
                + moving.size()
                + (isExact(still) ? "" : " surely")
                + (moving.size() == 1 ? " moves " : " move ");
    return which
        + subject
        + ": "
        + Labels.some(effects, MOST_NAMED)
        + (isExact(still) || !isBounded(still)
            ? ""
            : "; no other moves it by more than " + most(still));
  }
}
