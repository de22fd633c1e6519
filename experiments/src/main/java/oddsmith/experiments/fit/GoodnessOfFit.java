package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.fit.Misfit.Kind;
import oddsmith.experiments.fit.ResidualChecks.Check;
import oddsmith.experiments.sampling.TrialExecutor;

/**
 * A Monte Carlo test of all the checks at once, by their least p-value (Westfall and Young). Each
 * simulated sheet is fitted afresh, as the real one was.
 *
 * @param chance that a sheet from the model would look as bad on its worst check
 * @param checks how many had anything to go on
 * @param findings each check with its own such chance, the worst first
 */
record GoodnessOfFit(double chance, int checks, List<Judged> findings) {
  private static final int SHEETS = 1999;

  /** Keeps these sheets' luck apart from that of the ranges' sheets. */
  private static final int FIRST_SHEET = 1 << 20;

  /** Rounding mustn't part sheets that are alike. */
  private static final double TIE = 1e-9;

  /** A check of the real sheet, and the chance of one as bad among all the checks. */
  record Judged(Misfit misfit, double chance) {}

  static GoodnessOfFit of(
      LikelihoodSurface surface,
      ResidualChecks residuals,
      Bootstrap bootstrap,
      List<Observation> games,
      int best,
      TrialExecutor executor) {
    List<Check> real = residuals.of(games, best);
    List<double[]> scores = new ArrayList<>(List.of(scoresOf(real)));
    scores.addAll(
        executor.map(
            SHEETS,
            number -> {
              List<Observation> sheet = bootstrap.sheet(best, FIRST_SHEET + number);
              int refitted = surface.grid().size() == 1 ? best : surface.best(surface.of(sheet));
              return scoresOf(residuals.of(sheet, refitted));
            }));
    double[][] ranks = ranks(scores);
    double[] worsts =
        Arrays.stream(ranks).mapToDouble(own -> Arrays.stream(own).min().orElseThrow()).toArray();
    List<Judged> findings = new ArrayList<>();
    for (int check :
        IntStream.range(0, real.size())
            .boxed()
            .sorted(Comparator.comparingDouble(one -> ranks[0][one]))
            .toList()) {
      Misfit misfit = real.get(check).worst();
      long asBad = Arrays.stream(worsts).filter(worst -> worst <= ranks[0][check] + TIE).count();
      if (misfit != null) {
        findings.add(new Judged(misfit, (double) asBad / worsts.length));
      }
    }
    return new GoodnessOfFit(
        findings.isEmpty() ? 1 : findings.get(0).chance, findings.size(), findings);
  }

  /** The faults that pass at this level, less those that a plainer one would explain. */
  List<Misfit> misfits(double level) {
    List<Misfit> found =
        findings.stream().filter(one -> one.chance <= level).map(Judged::misfit).toList();
    return found.stream()
        .filter(one -> found.stream().noneMatch(other -> explains(other, one)))
        .toList();
  }

  private static boolean explains(Misfit plainer, Misfit fault) {
    boolean isSame = plainer.figure().equals(fault.figure());
    boolean isBias = plainer.kind() == Kind.BIAS;
    return switch (fault.kind()) {
      case BIAS, SLOPE -> false;
      case SPREAD -> isSame && isBias && fault.higher();
      case SHAPE -> isSame && (isBias || plainer.kind() == Kind.SPREAD);
      case LINK -> isBias && (isSame || plainer.figure().name().equals(fault.other()));
    };
  }

  private static double[] scoresOf(List<Check> checks) {
    return checks.stream().mapToDouble(Check::score).toArray();
  }

  /**
   * For each sheet and check, how many sheets score as high. With many checks, many sheets top one
   * of them, so the score itself adds a fraction to part them.
   */
  private static double[][] ranks(List<double[]> scores) {
    double[][] ranks = new double[scores.size()][scores.get(0).length];
    for (int check = 0; check < ranks[0].length; check++) {
      int at = check;
      double[] sorted = scores.stream().mapToDouble(own -> own[at]).sorted().toArray();
      for (int sheet = 0; sheet < ranks.length; sheet++) {
        double score = scores.get(sheet)[check];
        int found = Arrays.binarySearch(sorted, score - TIE);
        int lower = found < 0 ? -found - 1 : 0;
        ranks[sheet][check] = sorted.length - lower + 1 / (2 + Math.max(0, score));
      }
    }
    return ranks;
  }
}
