package oddsmith.experiments.fit;

import java.util.List;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Playtests.Playtest;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import org.jspecify.annotations.Nullable;

/**
 * How well a model accounts for games that were really played.
 *
 * @param described a run with no figures, which has the settings at the best fit
 * @param fitted the settings that were fitted, in the order asked for
 * @param chance that games from the model would fit as badly, leaving aside the impossible ones
 * @param misfits the ways in which the games differ by more than luck, the clearest first
 * @param games in the sheet's order
 */
public record Fit(
    Setup setup,
    Playtests playtests,
    Run described,
    Workings workings,
    List<FittedSetting> fitted,
    double chance,
    List<Misfit> misfits,
    List<Average> averages,
    List<JudgedGame> games) {

  /** How often a true model is said to disagree, at most. */
  public static final double FALSE_ALARMS = 0.05;

  /**
   * How the likelihoods were found.
   *
   * @param cases each is one choice of the fitted settings, under one of the sheet's
   * @param sampledCases how many of those weren't solved
   * @param trials over all the sampled cases
   */
  public record Workings(long cases, long sampledCases, long trials, long seed) {}

  /**
   * A figure's mean at the table and in the model, over the games that recorded it.
   *
   * @param member for an enum, the one whose chance this is
   * @param detectable the gap that so many games would show four times in five
   */
  public record Average(
      Figure figure,
      @Nullable Datum member,
      int games,
      double played,
      double model,
      double detectable) {}

  /** Where a game stands under the best fit. */
  public enum Standing {
    ORDINARY,
    /** Under one sheet in twenty, of this many games, would have one so unlikely. */
    SURPRISING,
    /** Less likely than every trial, at every point. It is left out of the fit. */
    UNSEEN,
    /** The rules can't give it. It is left out of the fit. */
    IMPOSSIBLE
  }

  /**
   * One game under the best fit.
   *
   * @param logChance of just what it recorded; estimated where the scenario is sampled
   * @param rarity the chance of a game as unlikely or more
   * @param isRarerStill whether no trial was as unlikely, so that its rarity is only a bound
   * @param inAnySheet the chance that a sheet of this many games has one so rare
   * @param culprit for an impossible game, a figure whose value is impossible on its own
   */
  public record JudgedGame(
      Playtest game,
      Standing standing,
      double logChance,
      double rarity,
      boolean isRarerStill,
      double inAnySheet,
      @Nullable Figure culprit) {}

  /** Fits the settings that {@code --over} names, if any, and tests the model at their best. */
  public static Fit of(
      Runner runner, Setup setup, Playtests playtests, List<String> over, RunOptions options) {
    return new Fitter(runner.executor(), setup, playtests, options).fit(over);
  }

  public boolean agrees() {
    return possibleGamesAgree() && with(Standing.IMPOSSIBLE).isEmpty();
  }

  public boolean possibleGamesAgree() {
    return chance > FALSE_ALARMS;
  }

  public List<JudgedGame> with(Standing standing) {
    return games.stream().filter(game -> game.standing == standing).toList();
  }

  /** The games that aren't ordinary. */
  public List<JudgedGame> oddGames() {
    return games.stream().filter(game -> game.standing != Standing.ORDINARY).toList();
  }

  /** How many games the fit rests on. */
  public int gamesUsed() {
    return games.size() - with(Standing.IMPOSSIBLE).size() - with(Standing.UNSEEN).size();
  }
}
