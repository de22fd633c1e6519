package oddsmith.experiments.why;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.experiments.Games;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.TrialSearch;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.why.Associations.Association;
import org.junit.jupiter.api.Test;

/** Each check of bounds is a false alarm less than once in 500. */
class AssociationSinkTest {
  private static final String RULES =
      """
      enum Folk { elves, orcs }
      scenario s {
        let gold = d6
        let luck = d6
        let winner = if gold + luck > 7 { 1 } else { 1 + d2 }
        for seat in 1..3 { report won[seat] = winner == seat }
        report winner
        report lost = winner != 1
        if winner == 1 { report party = d6 }
        if d2 == 1 { report won_as[elves] = winner == 1 } else { report won_as[orcs] = d2 == 1 }
        report gold
        report debt = 10 - 2 * gold
        report luck
        report rain = d6
      }
      """;

  private static Explanation explain(String measure) {
    return Explanations.of(RULES, measure, RunOptions.automatic(10_000, 1));
  }

  private static List<String> names(Associations all) {
    return all.found().stream().map(one -> one.metric().name()).toList();
  }

  @Test
  void findsWhatDiffersAndFoldsWhatRestates() {
    Explanation why = explain("mean(won[1])");
    Associations all = why.associations();
    assertThat(names(all)).containsExactlyInAnyOrder("gold", "debt", "luck");
    assertThat(all.restatements())
        .containsExactly("won[2]", "won[3]", "winner", "lost", "party", "won_as[elves]");
    // Of the 15 throws over 7 the first die sums to 70, and of the other 21 to 56.
    Association gold = all.found().get(names(all).indexOf("gold"));
    assertThat(gold.high().covers(70 / 15.0)).isTrue();
    assertThat(gold.low().covers(56 / 21.0)).isTrue();
    assertThat(gold.difference().covers(2)).isTrue();
    assertThat(holds(why, all.high().typical(), "won[1] and gold == 5 and luck == 5")).isTrue();
    assertThat(holds(why, all.low().typical(), "lost and gold == 3 and luck == 3")).isTrue();
  }

  private static boolean holds(Explanation why, long trial, String condition) {
    return new TrialSearch(Games.setup(RULES), condition, why.base().seed(), trial, 1)
        .run(new TrialExecutor(1, Progress.SILENT))
        .isPresent();
  }

  @Test
  void aKeyThatFewTrialsReachIsSplitAmongThoseAlone() {
    Associations all = explain("mean(won_as[elves])").associations();
    assertThat(all.high().trials() + all.low().trials()).isBetween(4_800L, 5_200L);
    assertThat(names(all)).contains("gold", "luck").doesNotContain("rain");
  }

  @Test
  void aStraightLineThroughAnAmountRestatesIt() {
    Associations all = explain("mean(gold)").associations();
    assertThat(all.restatements()).containsExactly("debt");
    assertThat(names(all)).contains("won[1]").doesNotContain("gold", "luck", "rain");
  }

  @Test
  void aConditionalMeasureLeavesOutWhatItReads() {
    Associations all = explain("mean(won[1] given gold >= 5)").associations();
    assertThat(all.high().trials() + all.low().trials()).isBetween(3_150L, 3_520L);
    assertThat(names(all)).startsWith("luck").doesNotContain("gold", "won[1]", "won[2]", "rain");
  }

  @Test
  void whatRestatesAnInputOfArithmeticIsFoldedToo() {
    Associations all =
        explain("mean(won[1] given gold > 3) - mean(won[1] given gold <= 3)").associations();
    assertThat(all.restatements()).contains("won[2]", "won[3]", "lost", "debt");
  }

  @Test
  void aTrialPullsARatioUpByItsTopAndDownByItsBottom() {
    Associations all = explain("mean(rain) / mean(gold)").associations();
    assertThat(names(all)).doesNotContain("rain", "gold", "luck");
    assertThat(all.found().get(names(all).indexOf("won[1]")).difference().high()).isNegative();
  }
}
