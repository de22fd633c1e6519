package oddsmith.reports.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests.Playtest;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.fit.Fit.Average;
import oddsmith.experiments.fit.Fit.JudgedGame;
import oddsmith.experiments.fit.Fit.Standing;
import oddsmith.experiments.fit.Misfit;
import oddsmith.reports.model.TextTable;
import org.jspecify.annotations.Nullable;

/** Whether the model agrees with the games, where it doesn't, and which games stand out. */
public record AgreementText(Fit fit) {
  private static final int MOST_ROWS = 40;
  private static final int MOST_GAMES = 20;

  /** The lines of one paragraph. */
  public List<String> verdict() {
    String model = fit.fitted().isEmpty() ? "The model" : "At its best fit, the model";
    int impossible = fit.with(Standing.IMPOSSIBLE).size();
    int possible = fit.games().size() - impossible;
    List<String> lines = new ArrayList<>();
    if (impossible > 0) {
      lines.add(
          "%s does not agree with the games: it calls %s impossible."
              .formatted(model, possible == 0 ? "every one" : impossible + " of them"));
    }
    if (possible == 0) {
      return lines;
    } else if (impossible > 0) {
      lines.add(
          "The rest is worked out without such games. Unless they are slips, it may be wrong too.");
    }
    String games = impossible > 0 ? "the other " : "the ";
    lines.add(
        "%s %s %s: luck alone gives a fit this poor %s."
            .formatted(
                impossible > 0 ? "The model" : model,
                fit.possibleGamesAgree() ? "agrees with" : "does not agree with",
                games + Spelling.counted(possible, "game"),
                howOften(fit.chance())));
    lines.add(
        fit.possibleGamesAgree()
            ? "That doesn't prove it right: the last column shows how wrong it could be, and still often pass."
            : "A model that is right fails this test at most 1 time in 20.");
    if (!fit.possibleGamesAgree() && !fit.fitted().isEmpty()) {
      lines.add("So something else is wrong with the model, and no range above can be trusted.");
    }
    return lines;
  }

  private static String howOften(double chance) {
    if (chance < 0.001) {
      return "less than 1 time in 1,000";
    }
    return chance >= 0.5 ? "more often than not" : "about 1 time in " + oneIn(chance);
  }

  private static String oneIn(double chance) {
    return Spelling.number(
        new BigDecimal(1 / chance).round(new MathContext(chance > 0.1 ? 1 : 2)).longValue());
  }

  /** A sentence for each way in which the games differ from the model. */
  public List<String> misfits() {
    return fit.misfits().stream().map(AgreementText::sentence).toList();
  }

  private static String sentence(Misfit misfit) {
    String name = misfit.figure().name();
    boolean isAmount = misfit.figure().report().type().equals(Type.INT);
    boolean higher = misfit.higher();
    String more = isAmount ? (higher ? "higher" : "lower") : higher ? "more common" : "rarer";
    String subject = subject(misfit.figure(), misfit.member());
    return switch (misfit.kind()) {
      case BIAS -> subject + " is " + more + " at the table than in the model.";
      case SPREAD ->
          name + " varies " + (higher ? "more" : "less") + " at the table than in the model.";
      case SHAPE -> name + " takes some values far more often at the table than in the model.";
      case SLOPE ->
          misfit.level() == null
              ? "As %s rises, %s gets %s than the model expects."
                  .formatted(misfit.other(), subject, more)
              : "With %s=%s, %s is %s than the model expects, by comparison with the other games."
                  .formatted(misfit.other(), misfit.level().written(), subject, more);
      case LINK ->
          "%s and %s go together differently at the table than in the model."
              .formatted(name, misfit.other());
    };
  }

  /** A figure, or one value of it: {@code result=win}. */
  public static String subject(Figure figure, @Nullable Datum member) {
    return figure.name() + (member == null ? "" : "=" + member.written());
  }

  /** Each figure at the table and in the model. Of very many, it has those farthest out. */
  public TextTable averages() {
    List<Average> farthest =
        fit.averages().stream()
            .sorted(
                Comparator.comparingDouble(
                    one -> -Math.abs(one.played() - one.model()) / (one.detectable() + 1e-12)))
            .limit(MOST_ROWS)
            .toList();
    TextTable table =
        new TextTable()
            .words("Report")
            .figures("Games", "At the table", "Model", "Could be off by");
    for (Average one : fit.averages().stream().filter(farthest::contains).toList()) {
      boolean isAmount = one.figure().report().type().equals(Type.INT);
      double scale = isAmount ? 1 : 100;
      double gap = isAmount ? one.detectable() : Math.min(100, 100 * one.detectable());
      int places =
          gap <= 0
              ? 0
              : Math.max(0, Math.min(6, (isAmount ? 1 : 0) - (int) Math.floor(Math.log10(gap))));
      String format = "%,." + places + "f";
      table.row(
          subject(one.figure(), one.member()),
          Spelling.number(one.games()),
          String.format(Locale.ROOT, format, scale * one.played()) + (isAmount ? "" : "%"),
          String.format(Locale.ROOT, format, scale * one.model()) + (isAmount ? "" : "%"),
          String.format(Locale.ROOT, format, gap) + (isAmount ? "" : " points"));
    }
    int hidden = fit.averages().size() - farthest.size();
    return hidden == 0
        ? table
        : table.remarking(Spelling.number(hidden) + " more are closer to the model.");
  }

  /** A line for each game that isn't ordinary, the rarest first. */
  public List<String> oddGames() {
    List<JudgedGame> odd =
        fit.oddGames().stream().sorted(Comparator.comparingDouble(JudgedGame::rarity)).toList();
    List<String> lines = new ArrayList<>();
    for (JudgedGame game : odd.subList(0, Math.min(MOST_GAMES, odd.size()))) {
      lines.add("Row %s (%s) %s".formatted(game.game().row(), cells(game.game()), oddity(game)));
    }
    if (odd.size() > MOST_GAMES) {
      lines.add(
          "... and "
              + Spelling.number(odd.size() - MOST_GAMES)
              + " more. `--format json` lists every game.");
    }
    return lines;
  }

  private String oddity(JudgedGame game) {
    if (game.standing() == Standing.IMPOSSIBLE) {
      Figure culprit = game.culprit();
      Integer value = culprit == null ? null : game.game().recorded().get(culprit);
      return "is impossible: the rules never give %s."
          .formatted(
              culprit == null || value == null
                  ? "those together"
                  : subject(culprit, culprit.outcome(value)));
    } else if (game.standing() == Standing.UNSEEN) {
      return "is like no trial that was played, and may be impossible. It is left out of the fit.";
    }
    return "is surprising: %s game in %s is as unlikely."
        .formatted(
            game.isRarerStill() || game.rarity() < 1e-9 ? "less than 1" : "about 1",
            oneIn(Math.max(1e-9, game.rarity())));
  }

  /** Says that no game stands out, or nothing if one does. */
  public String noOddGame() {
    return fit.oddGames().isEmpty()
        ? "No game is surprising, for a sheet of " + Spelling.number(fit.games().size()) + "."
        : "";
  }

  /** A game's settings and reports: {@code edge=50, result=loss}. */
  private static String cells(Playtest game) {
    return Stream.concat(
            game.changes().changes().stream().map(Object::toString),
            game.recorded().entrySet().stream()
                .map(one -> subject(one.getKey(), one.getKey().outcome(one.getValue()))))
        .collect(Collectors.joining(", "));
  }
}
