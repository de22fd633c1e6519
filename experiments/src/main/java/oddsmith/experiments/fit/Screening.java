package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.fit.Fit.Standing;
import oddsmith.experiments.sampling.TrialExecutor;

/**
 * Sets aside the games that no point of a grid accounts for, so that a slip of the pen doesn't
 * decide the fit. A game that only some points allow stays, and rules out the others.
 */
final class Screening {
  private static final int GAMES_TO_A_SLIP = 10;

  private final LikelihoodSurface surface;
  private final List<Observation> games;
  private final Standing[] standings;
  private final Rarities rarities = new Rarities();
  private double[] logs;

  Screening(LikelihoodSurface surface, List<Observation> games, TrialExecutor executor) {
    this.surface = surface;
    this.games = games;
    this.standings = new Standing[games.size()];
    int point = mostAccommodating(executor);
    for (int game = 0; game < standings.length; game++) {
      boolean possible = Double.isFinite(surface.scores(games.get(game))[point]);
      standings[game] = possible ? Standing.ORDINARY : Standing.IMPOSSIBLE;
    }
    logs = surface.of(used());
    int best = surface.best(logs);
    List<Standing> second = executor.map(games.size(), game -> standing(game, best));
    int unseen = Collections.frequency(second, Standing.UNSEEN);
    int seen = Collections.frequency(second, Standing.ORDINARY);
    // Many such games are no slips: they show how the model is wrong, and so they stay.
    if (unseen > 0 && unseen < seen && unseen <= Math.max(1, seen / GAMES_TO_A_SLIP)) {
      second.toArray(standings);
      logs = surface.of(used());
    }
  }

  /** The likeliest of the points that allow the most games. */
  private int mostAccommodating(TrialExecutor executor) {
    int size = surface.grid().size();
    // Only to have the threads share the work, which the surface keeps.
    executor.map(games.size(), game -> surface.scores(games.get(game)).length);
    int[] impossible = new int[size];
    double[] sums = new double[size];
    for (Observation game : games) {
      double[] scores = surface.scores(game);
      for (int point = 0; point < size; point++) {
        impossible[point] += Double.isFinite(scores[point]) ? 0 : 1;
        sums[point] += Double.isFinite(scores[point]) ? scores[point] : 0;
      }
    }
    int fewest = Arrays.stream(impossible).min().orElseThrow();
    return surface.best(
        IntStream.range(0, size)
            .mapToDouble(
                point -> impossible[point] == fewest ? sums[point] : Double.NEGATIVE_INFINITY)
            .toArray());
  }

  private Standing standing(int number, int best) {
    Observation game = games.get(number);
    if (standings[number] == Standing.IMPOSSIBLE || !isUnseen(game, best)) {
      return standings[number];
    }
    double[] scores = surface.scores(game);
    boolean everywhere =
        IntStream.range(0, scores.length)
            .allMatch(point -> !Double.isFinite(scores[point]) || isUnseen(game, point));
    return everywhere ? Standing.UNSEEN : Standing.ORDINARY;
  }

  private boolean isUnseen(Observation game, int point) {
    CaseOdds odds = surface.odds(point, game.group);
    return !odds.isExact() && rarities.of(odds, game, surface.order(game.group)).isUnseen();
  }

  LikelihoodSurface surface() {
    return surface;
  }

  Rarities rarities() {
    return rarities;
  }

  /** Ordinary, unless it is set aside. */
  Standing standingOf(int game) {
    return standings[game];
  }

  /** The games that aren't set aside. */
  List<Observation> used() {
    List<Observation> used = new ArrayList<>();
    for (int game = 0; game < standings.length; game++) {
      if (standings[game] == Standing.ORDINARY) {
        used.add(games.get(game));
      }
    }
    return used;
  }

  /** Their log likelihood at each point. */
  double[] logs() {
    return logs;
  }
}
