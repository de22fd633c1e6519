package oddsmith.experiments.fit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.importer.playtests.PlaytestReader;

/** Small games, each as rules and again as plain Java that writes a row of a sheet. */
final class MadeUpGames {
  static final Setup DUEL =
      setup(
          """
          enum Result { loss, draw, win }
          param slope = 6 in 0..15
          param draws = 10 in 5..15
          param banners = 1 in 1..3
          scenario duel {
            input edge = 0 in 0..3
            report result =
              if chance(draws, 100) { draw } else if chance(50 + slope * edge, 100) { win } else { loss }
          }
          """);

  /** Damage is reported only for a hit. */
  static final Setup SHOT =
      setup(
          """
          param aim = 8 in 1..19
          scenario shot {
            let hit = d20 <= aim
            report hit
            if hit { report damage = d6 + aim / 4 }
          }
          """);

  /** Billions of combinations, so that no game comes up twice. */
  static final Setup HOARD =
      setup(
          """
          param bonus = 6 in 0..12
          scenario hoard {
            let luck = d100
            for seat in 1..4 { report gold[seat] = luck + d40 + d40 + bonus * seat / 2 }
            report rich = luck + d20 > 70
          }
          """);

  static final String HOARD_HEADINGS = "gold[1],gold[2],gold[3],gold[4],rich";

  private MadeUpGames() {}

  static Setup setup(String rules) {
    return Game.of(ParsedPack.ofText("rules", rules)).setup(null, Settings.NONE);
  }

  static int die(Random dice, int sides) {
    return 1 + dice.nextInt(sides);
  }

  static String duel(Random dice, int slope) {
    int edge = dice.nextInt(4);
    boolean wins = die(dice, 100) <= 50 + slope * edge;
    return edge + "," + (die(dice, 100) <= 10 ? "draw" : wins ? "win" : "loss");
  }

  static String shot(Random dice, int aim) {
    return die(dice, 20) <= aim ? "yes," + (die(dice, 6) + aim / 4) : "no,";
  }

  static String hoard(Random dice, int bonus) {
    int luck = die(dice, 100);
    StringJoiner row = new StringJoiner(",");
    for (int seat = 1; seat <= 4; seat++) {
      row.add(Integer.toString(luck + die(dice, 40) + die(dice, 40) + bonus * seat / 2));
    }
    return row + "," + (luck + die(dice, 20) > 70);
  }

  static String sheet(String headings, int games, Random dice, Function<Random, String> row) {
    StringJoiner sheet = new StringJoiner("\n").add(headings);
    for (int game = 0; game < games; game++) {
      sheet.add(row.apply(dice));
    }
    return sheet.toString();
  }

  static Fit fit(Setup setup, String sheet, RunOptions options, String... over) {
    return fit(1, setup, sheet, options, over);
  }

  static Fit fit(int threads, Setup setup, String sheet, RunOptions options, String... over) {
    return Fit.of(
        new Runner(threads, Progress.SILENT),
        setup,
        PlaytestReader.read(
            more -> setup.with(more).program(), sheet.getBytes(UTF_8), "games.csv", null),
        List.of(over),
        options);
  }
}
