package oddsmith.packs.yarlreck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.compile.Rulebook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantsTest {
  private static final List<String> CHANGING_NO_RULE =
      List.of(
          "targets",
          "other-groups",
          "temperaments",
          "study",
          "hard-cases",
          "house-rules",
          "playtest");

  @Test
  void anOverlayAddsAFaction() {
    Rulebook book = Yarlreck.withVariant("eighteenth-faction");
    assertThat(
            Yarlreck.odds(
                Yarlreck.program(book, "voyage", "faction=kislev,season=winter"), "arrives"))
        .containsEntry(1, 0.5);
    assertThat(play(book).figures()).contains("won_as[kislev]");
  }

  @Test
  void anOverlayAddsAChallengeSystem() {
    // About 1 month in 100 leaves a player with nobody free, so this errs 3 times in a million.
    // The usual system leaves about 45 in 100 idle.
    assertThat(play(Yarlreck.withVariant("everyone-plays")).values("games_in_a_month"))
        .allMatch(games -> games <= 2)
        .filteredOn(games -> games == 0)
        .hasSizeLessThan(9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strategy=[raider,builder]",
        "battle_model=club_results,club_wins=[70,30,90,20,60],player_skill=[200,-200]"
      })
  void passingOverTilesChangesNoChoice(String settings) {
    Sample quick = Yarlreck.campaigns(settings, 100);
    Sample thorough =
        Yarlreck.play(
            Yarlreck.program(Yarlreck.withTests("every-tile"), "campaign", settings), 100);
    for (String figure : List.of("total_relics", "voyages", "conquests")) {
      assertThat(quick.values(figure).toArray()).isEqualTo(thorough.values(figure).toArray());
    }
  }

  @Test
  @Tag("slow")
  void everyVariantChangesTheScores() {
    List<Long> usual = play(Yarlreck.BOOK).values("total_relics").boxed().toList();
    assertThat(Yarlreck.variants())
        .filteredOn(name -> !CHANGING_NO_RULE.contains(name))
        .hasSizeGreaterThanOrEqualTo(7)
        .noneMatch(
            name ->
                play(Yarlreck.withVariant(name))
                    .values("total_relics")
                    .boxed()
                    .toList()
                    .equals(usual));
  }

  private static Sample play(Rulebook book) {
    return Yarlreck.play(Yarlreck.program(book, "campaign", ""), 100);
  }
}
