package oddsmith.workbench.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.Set;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlayWriterTest {
  private static final String RULES =
      """
      const most = 6
      assume param need = (1 + 3) in 2..most "To \\"hit\\""
      param bonus: int[2]
      ruling ties "Who wins a tie?" { attacker "The \\"attacker\\""; defender }
      const spare = 1

      # One blow.
      rule strike() = d6 + bonus[2] >= need

      scenario s { input blows = 1; report hit = strike() and blows > 0 and ties == attacker }
      """;
  private static final Game SAVED = game(RULES);

  private static Game game(String rules) {
    return Game.of(ParsedPack.ofText("game.rules", rules));
  }

  private static String overlay(Game edited, Settings settings) {
    return OverlayWriter.write(SAVED, edited.setup("s", settings), Settings.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          need=5        | change assume param need = 5 in 2..most "To \\"hit\\""
          bonus[2]=-1   | change param bonus: int[2] = [0, -1]
          ties=defender | change ruling ties "Who wins a tie?" { defender attacker "The \\"attacker\\"" }
          blows=2       | change scenario s { input blows = 2; report hit
          """)
  void aSettingBecomesItsOwnDeclarationWithANewDefault(String setting, String expected) {
    assertThat(overlay(SAVED, Settings.parse(setting))).containsIgnoringWhitespaces(expected);
  }

  @Test
  void howTheSeatsPlayStaysOutOfTheOverlay() {
    Game saved = game("param need = 4\nscenario s { report hit = choose \"Try?\" by d6 >= need }");
    assertThat(
            OverlayWriter.write(
                saved, saved.setup("s", Settings.parse("plays[1]=random,need=5")), Settings.NONE))
        .contains("change param need = 5")
        .doesNotContain("plays");
  }

  @Test
  void anEditBringsOnlyTheDeclarationsThatDiffer() {
    Game edited = game(RULES.replace("d6 + bonus", "blade() + bonus") + "rule blade() = d8");
    assertThat(overlay(edited, Settings.NONE))
        .isEqualTo(
            """
            # One blow.
            change rule strike() = blade() + bonus[2] >= need

            rule blade() = d8
            """);
  }

  @Test
  void anExtensionGoesAlongAsItIsAndLeavesItsRuleAlone() {
    String watching = "extend rule strike { report hits += number(result) }\n";
    Game watched = game(RULES + watching);
    assertThat(overlay(watched, Settings.NONE)).isEqualTo(watching);
    assertThat(
            OverlayWriter.write(
                watched, watched.setup("s", Settings.parse("need=5")), Settings.NONE))
        .doesNotContain("strike");
    assertThatThrownBy(
            () -> OverlayWriter.write(watched, SAVED.setup("s", Settings.NONE), Settings.NONE))
        .hasMessageContaining("can't remove `extend rule strike`");
  }

  @Test
  void everyTypedCommentGoesAlongWhereverItStands() {
    Game edited =
        game(
            "# Heading\n\n"
                + RULES
                    .replace("const most = 6", "const most = 6 # Beside another")
                    .replace("; defender }", " # Inside\n defender \"No. #2\" }")
                    .replace("# One blow.", "# Apart\n\n  # Indented\n# One blow.")
                    .replace("d6 + bonus[2] >= need", "d8 >= need  # Beside")
                + "# The end");
    assertThat(overlay(edited, Settings.parse("ties=defender")))
        .isEqualTo(
            """
            # With ties = defender.

            # Heading

            # About `most`:
            # Beside another

            # Inside
            change ruling ties "Who wins a tie?" {
              defender "No. #2"
              attacker "The \\"attacker\\""
            }

            # Apart

            # Indented
            # One blow.
            change rule strike() = d8 >= need # Beside

            # The end
            """);
  }

  @Test
  void whatWasSetBeforeThePinStaysOut() {
    Setup wanted = SAVED.setup("s", Settings.parse("blows=2,need=5"));
    assertThat(OverlayWriter.write(SAVED, wanted, Settings.parse("blows=2")))
        .contains("need = 5")
        .doesNotContain("blows");
  }

  @Test
  void whatAnOverlayCannotSayIsRefused() {
    assertThatThrownBy(() -> overlay(SAVED, Settings.NONE)).hasMessageContaining("no change");
    assertThatThrownBy(() -> overlay(game(RULES.replace("const spare = 1", "")), Settings.NONE))
        .hasMessageContaining("can't remove `const spare`");

    String overruling = "change rule strike() = true";
    Game saved = Game.of(SAVED.book().pack().withOverlayText("o", overruling));
    ParsedPack edited =
        game(RULES.replace("d6", "d8")).book().pack().withOverlayText("o", overruling);
    assertThatThrownBy(
            () ->
                OverlayWriter.write(
                    saved, Game.of(edited).setup("s", Settings.NONE), Settings.NONE))
        .hasMessageContaining("would not give the results");
  }

  /** The writer itself holds each overlay to the program that the setting gives. */
  @Test
  @Tag("slow")
  void everySettingOfTheBundledPacksCanBeSaved() {
    SoftAssertions softly = new SoftAssertions();
    for (String name : BundledPacks.names()) {
      Game game = Game.load(name);
      Set<Object> tried = new HashSet<>();
      for (Scenario scenario : game.outline().scenarios()) {
        Program usual = game.book().program(scenario.name(), Settings.NONE);
        for (Setting setting : usual.settings()) {
          if (usual.settingsRead().contains(setting.name()) && tried.add(setting.span())) {
            Setup wanted = moved(game.setup(scenario.name(), Settings.NONE), setting);
            softly
                .assertThatCode(() -> OverlayWriter.write(game, wanted, Settings.NONE))
                .as(name + " " + wanted.settings())
                .doesNotThrowAnyException();
          }
        }
      }
    }
    softly.assertAll();
  }

  /** To another value where there is one that the rules allow; otherwise set to its own. */
  private static Setup moved(Setup usual, Setting setting) {
    Setup unmoved = usual.with(Settings.NONE.with(setting.name(), setting.value().written()));
    if (setting.choiceCount() < 2 || setting.choiceCount() > 10_000) {
      return unmoved;
    }
    int place = setting.choices().indexOf(setting.value());
    String other = setting.choices().get(place == 0 ? 1 : place - 1).written();
    Setup moved = usual.with(Settings.NONE.with(setting.name(), other));
    try {
      moved.program();
      return moved;
    } catch (DiagnosticException refused) {
      return unmoved;
    }
  }
}
