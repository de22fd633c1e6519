package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;

/**
 * Decides which figures a result shows in full, which it folds into a line, and which it leaves
 * out.
 *
 * @param run the one that has the reports: the base of a comparison, or a sweep's first
 * @param all whether everything was asked for
 */
public record Shortlist(Run run, Focus focus, boolean all) {
  /** A scenario with no more reports than this shows them all. */
  private static final int FEW_REPORTS = 8;

  /** Even there, a report with more keys than this is folded. */
  private static final int FEW_KEYS = 40;

  private boolean isSmall() {
    return run.reports().size() <= FEW_REPORTS;
  }

  /** Whether each of the report's figures is shown. */
  public boolean isWhole(Report report) {
    return all
        || focus.named()
        || (isSmall()
            && run.summaries().stream()
                    .filter(one -> one.figure().report().name().equals(report.name()))
                    .count()
                <= FEW_KEYS);
  }

  /** The measures that were typed. */
  public List<Topic> asked() {
    return run.answers().listed().stream()
        .map(one -> new Topic(one.measure(), one.figure().report(), true))
        .filter(firstOfEach(Topic::typedName))
        .toList();
  }

  /** What the pack cares about. With few reports, or where it doesn't say, that is every one. */
  public List<Topic> wanted() {
    List<Topic> topics = new ArrayList<>();
    focus.measures().forEach(one -> topics.add(Topic.of(one, run.reportOf(one))));
    if (topics.isEmpty() || isSmall() || focus.named() || all) {
      run.reports().forEach(report -> topics.add(Topic.of(report)));
    }
    Set<String> families =
        topics.stream()
            .filter(one -> one.isPlain() && one.measure().key() == null)
            .map(one -> one.report().name())
            .collect(Collectors.toSet());
    return topics.stream()
        .filter(
            one ->
                !one.isPlain()
                    || one.measure().key() == null
                    || !families.contains(one.report().name()))
        .filter(firstOfEach(Topic::typedName))
        .toList();
  }

  /** Those that get a line each. */
  public List<Topic> folded() {
    return wanted().stream().filter(one -> !isWhole(one.report())).toList();
  }

  /** The same for a comparison, which has verdicts only for the figures' own numbers. */
  public List<Topic> foldedFigures() {
    return folded().stream().map(Topic::plain).filter(firstOfEach(Topic::typedName)).toList();
  }

  /**
   * What the answer is about: the first usable topic. Where its keys compete for a prize, other
   * reports of the same label follow, so wins by seat bring wins by faction.
   */
  public List<Topic> lead(Predicate<Topic> usable) {
    Optional<Topic> first =
        Stream.of(asked(), wanted(), run.reports().stream().map(Topic::of).toList())
            .flatMap(List::stream)
            .filter(usable)
            .findFirst();
    List<Topic> topics = new ArrayList<>(first.stream().toList());
    first
        .filter(this::isRace)
        .ifPresent(
            lead ->
                run.reports().stream()
                    .filter(
                        one ->
                            !one.equals(lead.report()) && one.label().equals(lead.report().label()))
                    .map(Topic::of)
                    .filter(one -> isRace(one) && usable.test(one))
                    .forEach(topics::add));
    return topics;
  }

  boolean isRace(Topic topic) {
    return topic.isPlain()
        && topic.measure().key() == null
        && FairShare.of(run, topic.report().name()).isPresent();
  }

  private static <T> Predicate<T> firstOfEach(Function<T, String> name) {
    Set<String> met = new HashSet<>();
    return one -> met.add(name.apply(one));
  }
}
