package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Playtests.Playtest;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Type;
import oddsmith.experiments.fit.Fit.Average;
import oddsmith.experiments.fit.Fit.JudgedGame;
import oddsmith.experiments.fit.Fit.Standing;
import oddsmith.experiments.fit.Fit.Workings;
import oddsmith.experiments.fit.Rarities.Rarity;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.TrialExecutor;
import org.jspecify.annotations.Nullable;

/** Takes one fit through its steps: the grid, the ranges, the test, and each game's rarity. */
final class Fitter {
  /** The part of the false alarms that goes to one very rare game. The checks have the rest. */
  private static final double FOR_ONE_GAME = 0.2;

  /** So few trials as unlikely as a game leave its rarity in doubt. */
  private static final int FEW_TRIALS = 5;

  /** The z-score that a real gap passes four times in five. */
  private static final double POWER = 0.8416;

  private final TrialExecutor executor;
  private final Setup setup;
  private final Playtests playtests;
  private final RunOptions options;
  private final List<Figure> figures;
  private final List<GameGroup> groups = new ArrayList<>();
  private final List<Observation> games = new ArrayList<>();
  private Workings workings;

  Fitter(TrialExecutor executor, Setup setup, Playtests playtests, RunOptions options) {
    this.executor = executor;
    this.setup = setup;
    this.playtests = playtests;
    this.options = options;
    this.figures = playtests.figures();
    this.workings = new Workings(0, 0, 0, options.seed());
    Map<Settings, Integer> places = new LinkedHashMap<>();
    playtests.games().stream()
        .collect(Collectors.groupingBy(Playtest::changes, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (settings, alike) -> {
              places.put(settings, groups.size());
              groups.add(new GameGroup(alike.get(0), alike.size()));
            });
    for (Playtest game : playtests.games()) {
      int[] values =
          figures.stream()
              .mapToInt(one -> game.recorded().getOrDefault(one, JointTable.BLANK))
              .toArray();
      games.add(new Observation(places.getOrDefault(game.changes(), 0), values, 1));
    }
  }

  Fit fit(List<String> over) {
    List<FitGrid.Dimension> dimensions = FitGrid.parse(setup, over, playtests);
    OddsSource source =
        new OddsSource(executor, FitGrid.usual(setup, dimensions), figures, groups, options);
    Screening screening = search(source, dimensions);
    LikelihoodSurface surface = screening.surface();
    List<Observation> used = screening.used();
    int best = surface.best(screening.logs());
    Bootstrap bootstrap = new Bootstrap(surface, used, options.seed());
    List<FittedSetting> fitted = List.of();
    if (!dimensions.isEmpty()) {
      ProfileRange ranges = new ProfileRange(surface, bootstrap, screening.logs(), executor);
      fitted = IntStream.range(0, dimensions.size()).mapToObj(ranges::of).toList();
    }
    ResidualChecks residuals = new ResidualChecks(surface, figures, playtests.settings(), groups);
    GoodnessOfFit test = GoodnessOfFit.of(surface, residuals, bootstrap, used, best, executor);
    List<JudgedGame> judged = judged(screening, source, best);
    double rarest =
        judged.stream()
            .filter(game -> game.standing() != Standing.IMPOSSIBLE)
            .mapToDouble(JudgedGame::inAnySheet)
            .reduce(1, Math::min);
    double forChecks = Fit.FALSE_ALARMS * (1 - FOR_ONE_GAME);
    double z = POWER - ColumnScores.normalAt(forChecks / 2 / Math.max(1, test.checks()));
    return new Fit(
        setup,
        playtests,
        Run.sampled(surface.grid().setup(best).program(), 0, options.seed(), List.of()),
        workings,
        fitted,
        Math.min(1, Math.min(test.chance() / (1 - FOR_ONE_GAME), rarest / FOR_ONE_GAME)),
        test.misfits(forChecks),
        averages(residuals, used, best, z),
        judged);
  }

  /** Closes in on the likely part of the settings' ranges, for as long as that pays. */
  private Screening search(OddsSource source, List<FitGrid.Dimension> dimensions) {
    int points = dimensions.isEmpty() ? 1 : source.affordablePoints();
    FitGrid grid = FitGrid.over(setup, dimensions, points);
    while (true) {
      List<Setup> setups = IntStream.range(0, grid.size()).mapToObj(grid::setup).toList();
      Screening screening =
          new Screening(
              new LikelihoodSurface(grid, oddsAt(source, setups), figures), games, executor);
      Optional<FitGrid> finer =
          grid.isStepped()
              ? grid.closerTo(GridFocus.pointsToKeep(screening, games), points)
              : Optional.empty();
      if (finer.isEmpty()) {
        return screening;
      }
      grid = finer.get();
    }
  }

  private List<CaseOdds> oddsAt(OddsSource source, List<Setup> points) {
    List<CaseOdds> cases = source.at(points);
    workings =
        new Workings(
            workings.cases() + cases.size(),
            workings.sampledCases() + cases.stream().filter(one -> !one.isExact()).count(),
            workings.trials() + cases.stream().mapToLong(CaseOdds::trials).sum(),
            options.seed());
    return cases;
  }

  /** Where the grid's trials are too few to say how rare a game is, the best point gets more. */
  private List<JudgedGame> judged(Screening screening, OddsSource source, int best) {
    LikelihoodSurface surface = screening.surface();
    List<CaseOdds> odds = surface.cases().subList(best * groups.size(), (best + 1) * groups.size());
    boolean inDoubt =
        executor
            .map(
                games.size(),
                game ->
                    rarity(screening, odds, game)
                        .filter(one -> !one.isExact() && one.asUnlikely() < FEW_TRIALS)
                        .isPresent())
            .contains(true);
    List<CaseOdds> better =
        inDoubt && source.gainsAlone(surface.grid().size())
            ? oddsAt(source, List.of(surface.grid().setup(best)))
            : odds;
    return executor.map(games.size(), game -> judged(screening, better, game));
  }

  private Optional<Rarity> rarity(Screening screening, List<CaseOdds> odds, int number) {
    Observation game = games.get(number);
    return screening.standingOf(number) == Standing.IMPOSSIBLE
        ? Optional.empty()
        : Optional.of(
            screening
                .rarities()
                .of(odds.get(game.group), game, screening.surface().order(game.group)));
  }

  private JudgedGame judged(Screening screening, List<CaseOdds> odds, int number) {
    Observation game = games.get(number);
    CaseOdds own = odds.get(game.group);
    Playtest played = playtests.games().get(number);
    double log = own.logChance(game.values, screening.surface().order(game.group));
    Optional<Rarity> rarity = rarity(screening, odds, number);
    if (rarity.isEmpty()) {
      return new JudgedGame(played, Standing.IMPOSSIBLE, log, 0, false, 0, culprit(own, game));
    }
    double chance = rarity.get().chance();
    // Sidak's correction for the number of games that were looked at.
    double inAnySheet = -StrictMath.expm1(games.size() * StrictMath.log1p(-chance));
    Standing standing = screening.standingOf(number);
    if (standing == Standing.ORDINARY && inAnySheet <= Fit.FALSE_ALARMS) {
      standing = Standing.SURPRISING;
    }
    return new JudgedGame(
        played, standing, log, chance, rarity.get().asUnlikely() == 0, inAnySheet, null);
  }

  private @Nullable Figure culprit(CaseOdds odds, Observation game) {
    return IntStream.range(0, figures.size())
        .filter(column -> !Double.isFinite(odds.logChance(game.values, new int[] {column})))
        .mapToObj(figures::get)
        .findFirst()
        .orElse(null);
  }

  private List<Average> averages(
      ResidualChecks residuals, List<Observation> used, int best, double z) {
    List<Average> averages = new ArrayList<>();
    for (int column = 0; column < figures.size(); column++) {
      Figure figure = figures.get(column);
      int at = column;
      List<Observation> recorded =
          used.stream()
              .filter(game -> game.values[at] != JointTable.BLANK)
              .filter(game -> !residuals.scores(best, game.group, at).isEmpty())
              .toList();
      boolean isEnum = figure.report().type() instanceof Type.EnumType;
      for (int level = 0;
          level < ColumnScores.levels(figure.report().type()) && !recorded.isEmpty();
          level++) {
        int member = level;
        IntToDoubleFunction amount = value -> !isEnum ? value : value == member ? 1 : 0;
        double[] sums = new double[3];
        for (Observation game : recorded) {
          ColumnScores model = residuals.scores(best, game.group, column);
          double mean = model.expected(amount);
          sums[0] += amount.applyAsDouble(game.values[column]);
          sums[1] += mean;
          sums[2] +=
              model.expected(
                  value ->
                      (amount.applyAsDouble(value) - mean) * (amount.applyAsDouble(value) - mean));
        }
        int count = recorded.size();
        averages.add(
            new Average(
                figure,
                isEnum ? figure.outcome(member) : null,
                count,
                sums[0] / count,
                sums[1] / count,
                z * Math.sqrt(sums[2]) / count));
      }
    }
    return averages;
  }
}
