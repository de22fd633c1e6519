package oddsmith.reports.handout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.Samples;
import oddsmith.reports.drawing.Mark;
import oddsmith.reports.render.pdf.Paper;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;

/** Reads a handout as its players would. The odds are counted by hand. */
class HandoutWordsTest {
  private static final String FERRY =
      """
      about "A game of crossings."
      param need = 4 "The roll to cross"
      param storms = true "Storms blow"
      ruling wreck "What of a wreck?" { sinks "It sinks"; drifts "It drifts home" }
      enum Crew { farmers, elves, corsairs, dwarfs }
      table knack(crew: Crew) { elves, corsairs -> 2; dwarfs -> -3; else -> 0 }
      modifiers wind(crew: Crew) {
        "Gale"  -1 if storms and crew == dwarfs
        "Knack" +(knack(crew)) "Elves add {knack(elves)}."
      }
      chart mishap "Mishaps" on d6 {
        1-2 "Wrecked" -> 0 "{wreck}." as loss
        else "Delayed" -> 1
            "Try again, for {need}."
            "Mind the storm." if storms
      }
      chart secret on d2 { else "Hidden" -> 0 }
      scenario cross {
        input crew: Crew = farmers
        input ward = 7 in 2..7
        let sails = 6 + wind(crew) >= need
        report target = need - wind(crew)
        if sails { report sinks = d6 + wind(crew) < need and mishap() == 0 and d6 < ward }
      }
      view "Sinking" cross: mean(sinks) by crew as lookup
      view "Needed" cross: target by crew in (elves, dwarfs) as lookup
      label ward "Ward save" { 7 "none"; else "{value}+" }
      label target { 7+ "Hopeless"; else "{value}+" }
      label need { else "{value}+" }
      omit secret
      section "Crossing" {
        step "Pay the toll."
        step "Shelter." if storms
        step "Roll {need}."
        print wind
        print mishap "After a failure."
        print "Sinking" else "Stays home" as loss
      }
      section "Weather" if storms { item "It rains." }
      """;

  private static Handout handout(Game game, String... settings) {
    Handout handout =
        Handout.of(
            game,
            settings.length == 0 ? Settings.NONE : Settings.parse(String.join(",", settings)),
            new CaseRunner(new Runner(), Samples.EXACT),
            Paper.A4);
    handout.pages().forEach(page -> Samples.assertFits(page, "a page"));
    return handout;
  }

  private static Game overlaid(String overlay) {
    return Game.of(ParsedPack.ofText("ferry", FERRY).withOverlayText("house", overlay));
  }

  private static String text(Handout handout) throws IOException {
    try (PDDocument pdf = Loader.loadPDF(handout.pdf())) {
      return new PDFTextStripper().getText(pdf).replaceAll("\\s+", " ");
    }
  }

  private static List<String> gaps(Handout handout) {
    return handout.gaps().stream().map(Diagnostic::message).toList();
  }

  @Test
  void thePacksWordsComeInItsOrder() throws IOException {
    Handout handout = handout(Samples.game(FERRY));
    assertThat(text(handout))
        .containsSubsequence(
            "A game of crossings.",
            "Crossing 1. Pay the toll. 2. Shelter. 3. Roll 4+.",
            "−1 Gale Varies Knack Elves add 2.",
            "After a failure. Roll D6.",
            "1–2 Wrecked It sinks. 1 in 3",
            "Delayed Try again, for 4+. Mind the storm. 2 in 3",
            "Farmers 1 in 6 Elves 1 in 18 Corsairs 1 in 18 Dwarfs Stays home",
            "Ward save: none",
            "Weather • It rains.",
            "Elves, Corsairs 2+ Dwarfs Hopeless Not shown: Farmers.",
            "What of a wreck? It sinks")
        .doesNotContain("Hidden", "%");
    assertThat(handout.gaps()).isEmpty();
  }

  @Test
  void wordsFollowTheSettings() throws IOException {
    assertThat(
            text(handout(Samples.game(FERRY), "need=5", "storms=false", "wreck=drifts", "ward=4")))
        .contains("Pay the toll. 2. Roll 5+.", "It drifts home.", "for 5+. 2 in 3", "Ward save: 4+")
        .contains("Storms blow: No")
        .doesNotContain("Shelter", "Weather", "Gale", "It sinks");
  }

  @Test
  void anOverlaysRowsReplaceTheWordsOfTheOldOnes() throws IOException {
    Handout handout =
        handout(
            overlaid(
                """
                    extend chart mishap { 1-2 "Soaked" -> d3 }
                    change chart secret on d2 { else "Told" -> 0 }
                    change param need = 3 "The roll to cross"
                    extend section "Weather" { item "It clears." }
                    """));
    assertThat(text(handout))
        .contains("1–2 Soaked D3 1 in 3", "The roll to cross: 3+", "It rains. • It clears.", "Told")
        .doesNotContain("Wrecked");
  }

  @Test
  void theDesignerIsToldOfAnOverlayThatTheWordsCannotFollow() {
    String change = "change table knack(crew: Crew) { else -> 1 }\n";

    assertThat(gaps(handout(overlaid(change))))
        .containsExactly("the handout's words may not hold once `knack` is changed");
    assertThat(gaps(handout(overlaid(change + "about \"All add 1.\"")))).isEmpty();
  }

  @Test
  void anOverlayThatTakesAwayWhatWordsQuoteStillLoads() throws IOException {
    Handout handout =
        handout(
            overlaid(
                """
                about "Luck decides."
                change table knack(crew: Crew) { else -> d2 }
                change rule mishap() = 0
                """));
    assertThat(text(handout)).contains("Pay the toll.").doesNotContain("Elves add", "Mishaps");
    assertThat(gaps(handout))
        .filteredOn("the handout leaves this out, since it no longer fits the rules"::equals)
        .hasSize(2);
  }

  @Test
  void aPackWithNoWordsIsParaphrasedAndNothingElseLeaks() throws IOException {
    Handout handout =
        handout(
            Samples.game(
                """
                enum Edge { plain, keen }
                state purse = 0
                state party: int[2]
                rule swing(edge: Edge) = match edge { plain -> d4; keen -> 2d4kh1 }
                chart fate(drew: bool) on d6 + number(drew) {
                  ..2 -> if drew { d3 + 1 } else { (d3 - 1) * 2 }
                  else -> gem() * 10
                }
                chart gem on d4 { 1-3 -> match d6 { 1-4 -> 5; else -> d6 - (d2 + 1) }; 4 -> 9 - d4!(>=3) }
                chart cut(edge: Edge) on swing(edge) { 1-3 -> { purse += d6 }; 4 -> { party[1] = 0 } }
                scenario s {
                  input odd_bonus = 0 in 0..1
                  report x = d6 + odd_bonus
                  report y = d2
                }
                view "Luck" s: chance(x >= 6 given y == 2) by odd_bonus as lookup
                """));
    assertThat(text(handout))
        .contains("Normally: roll D6. Drew: roll D6 + 1.", "Normally: (D3 − 1) × 2. Drew: D3 + 1")
        .contains("Roll on “Gem” × 10", "Roll D6: 5 on 1–4; D6 − (D2 + 1) on any other")
        .contains("Plain: roll D4. Keen: roll 2D4 (keep the highest).", "Add D6 to purse")
        .contains("9 − D4 (each roll of 3 or more rolls again and adds)")
        .contains("4 See the rules 1 in 4", "X: 6 or more", "Counts only these times: Y: 2.")
        .doesNotContainPattern("[{}\\[\\]_=*`]|party");
    assertThat(gaps(handout))
        .containsExactly(
            "the handout can't say what this line of `cut` does",
            "the handout has only a name for `odd_bonus`");
  }

  @Test
  void aCardSpeaksItsVariablesOrIsLeftOut() throws IOException {
    String rules =
        """
        chart omen on d2 { else "Fair" -> 0 }
        scenario s {
          let NAME = [d6, 0]
          report face = if choose "Roll again?" { d6 } else { NAME[1] }
          goal highest face
        }
        """;
    assertThat(text(handout(Samples.game(rules.replace("NAME", "die")))))
        .contains("die 1 is", "“Face” on average: 4.3 by this card");
    Handout cryptic = handout(Samples.game(rules.replace("NAME", "x")));
    assertThat(text(cryptic)).doesNotContain("How to play well");
    assertThat(gaps(cryptic)).singleElement().asString().contains("leaves out the card for `s`");
  }

  @Test
  void aCaseThatCannotComeUpHasADash() throws IOException {
    assertThat(text(handout(Samples.game(FERRY.replace(" else \"Stays home\"", "")))))
        .contains("Dwarfs –", "A dash: that case can't come up.");
  }

  @Test
  void aLossDiffersFromAGainInShapeAndLightnessAsWellAsHue() {
    List<Mark.Fill> loss = bar("loss");
    List<Mark.Fill> gain = bar("gain");
    assertThat(gain).hasSize(1);
    assertThat(loss).hasSizeGreaterThan(5);
    assertThat(grey(loss.get(0)) - grey(gain.get(0))).isGreaterThan(64);
    assertThat(loss.get(0).colour().getBlue()).isLessThan(loss.get(0).colour().getRed());
    assertThat(gain.get(0).colour().getBlue()).isGreaterThan(gain.get(0).colour().getRed());
  }

  private static List<Mark.Fill> bar(String favour) {
    String rules =
        "scenario s { report x = d2 == 1 }\nview \"X\" s: mean(x)\nsection \"S\" { print \"X\" as %s }";
    return handout(Samples.game(rules.formatted(favour))).pages().get(0).marks().stream()
        .filter(Mark.Fill.class::isInstance)
        .map(Mark.Fill.class::cast)
        .filter(fill -> fill.shape().getBounds2D().getHeight() < 3)
        .toList();
  }

  /** Luma, by ITU-R BT.601. */
  private static double grey(Mark.Fill fill) {
    return 0.299 * fill.colour().getRed()
        + 0.587 * fill.colour().getGreen()
        + 0.114 * fill.colour().getBlue();
  }
}
