package oddsmith.importer.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.layout.ImportRequest;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollOdds;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Works out a chart's dice: from its heading, or else a title, or else its rolls. Where two
 * readings would give different odds, it asks.
 */
final class DiceGuess {
  private static final int MOST_TRIED = 12;

  /** A text may say "roll two d6" of dice that are read as tens and units. */
  private static final Map<String, List<String>> READ_AS_DIGITS =
      Map.of(
          "d66", List.of("d6", "2d6"),
          "d666", List.of("d6", "3d6"),
          "d100", List.of("2d10"));

  private final ChartFile file;
  private final ImportRequest request;
  private final DiceFromRolls rolls;
  private final List<String> text = new ArrayList<>();
  private final Map<String, Optional<NavigableMap<Integer, BigFraction>>> odds = new HashMap<>();

  private DiceGuess(ChartFile file, ImportRequest request) {
    this.file = file;
    this.request = request;
    this.rolls = new DiceFromRolls(file.ranges());
    text.addAll(file.context().titles());
    text.addAll(file.context().others());
  }

  static ChartDice of(ChartFile file, ImportRequest request) {
    return new DiceGuess(file, request).choose();
  }

  private ChartDice choose() {
    ChartFile.Numbering numbering = file.numbering();
    List<DiceMention> headed = DiceMention.in(file.context().heading());
    List<DiceMention> titled =
        DiceMention.in(file.context().titles()).stream().filter(DiceMention::naming).toList();
    if (numbering.basis() == ChartFile.Basis.LIST
        && !request.weighsEqually()
        && !titled.isEmpty()) {
      return new ChartDice(titled.get(0).dice(), "the text above the rows says so");
    } else if (numbering.basis() != ChartFile.Basis.ROLLS) {
      return new ChartDice(numbering.dice(), numbering.reason());
    } else if (!headed.isEmpty()) {
      return named(headed, "the rolls are headed so");
    }
    return titled.isEmpty() ? unnamed() : named(titled, "the text above the rows says so");
  }

  private ChartDice unnamed() {
    List<String> around = new ArrayList<>(text);
    around.add(request.file().replaceAll("^.*[/\\\\]", ""));
    List<String> readings = new ArrayList<>(fitting(DiceMention.in(around)));
    Optional<String> modified = beforeModifiers();
    boolean mentioned = !readings.isEmpty();
    rolls.dice().filter(dice -> !readings.contains(dice)).ifPresent(readings::add);
    if (modified.isPresent() && readings.isEmpty()) {
      return ChartDice.modified(
          modified.get(),
          DiceMention.BONUS,
          "the text adds to the roll, and " + rolls.inWords(),
          file);
    }
    modified.ifPresent(dice -> readings.add(dice + " " + DiceMention.BONUS));
    if (readings.size() > 1 || (mentioned && rolls.dice().isEmpty())) {
      throw either(readings);
    } else if (readings.isEmpty()) {
      throw unknown(
          rolls.inWords() + ", which fits no common dice",
          "look for a missing first or last row, or " + offers());
    }
    return new ChartDice(readings.get(0), rolls.inWords());
  }

  /** The dice that the rolls suggest without the rows that the title's modifiers reach. */
  private Optional<String> beforeModifiers() {
    int[] amounts =
        file.context().titles().stream().flatMapToInt(DiceMention::modifiersIn).toArray();
    Range left =
        new Range(
            rolls.written().low() - Arrays.stream(amounts).filter(amount -> amount < 0).sum(),
            rolls.written().high() - Arrays.stream(amounts).filter(amount -> amount > 0).sum());
    return amounts.length == 0 || left.size() < 2
        ? Optional.empty()
        : new DiceFromRolls(List.of(left)).dice();
  }

  /** Each reading of rolls that fit no common dice, and when it is the right one. */
  private String offers() {
    boolean modified = text.stream().anyMatch(DiceMention::modifies);
    Optional<String> exceeded =
        rolls.exceededDice().or(() -> Optional.of("d6").filter(unused -> modified));
    List<String> offers = new ArrayList<>();
    exceeded.ifPresent(dice -> offers.add(withBonus(dice)));
    if (!modified && !rolls.isOpen() && rolls.written().size() > 1) {
      rolls
          .unusualDice()
          .forEach(
              dice -> offers.add(flag(dice) + (exceeded.isEmpty() ? "" : " if that is the roll")));
      if (rolls.written().low() == 1 && exceeded.isEmpty()) {
        offers.add(flag(DiceFromRolls.die(rolls.written().high())));
      } else if (rolls.written().low() == 1 && rolls.written().size() == file.entries().size()) {
        offers.add("`--weights equal` if the numbers only count off a list");
      }
    }
    return offers.isEmpty() ? "name the dice with `--dice`" : "give " + Spelling.list(offers, "or");
  }

  private static String withBonus(String dice) {
    return flag(dice + " " + DiceMention.BONUS) + " if only a modifier reaches some rows";
  }

  /** If none of them fits, the first is taken, so that the error is about the dice named. */
  private ChartDice named(List<DiceMention> mentions, String reason) {
    List<String> fitting = fitting(mentions);
    if (fitting.size() > 1) {
      throw either(fitting);
    }
    DiceMention chosen =
        mentions.stream()
            .filter(mention -> fitting.contains(rolls.fromZero(mention.dice())))
            .findFirst()
            .orElse(mentions.get(0));
    String dice = rolls.fromZero(chosen.dice());
    String own = rolls.dice().orElse("");
    if (fitting.isEmpty() && READ_AS_DIGITS.getOrDefault(own, List.of()).contains(dice)) {
      return new ChartDice(own, rolls.inWords());
    }
    String says = "it says `" + Cell.brief(chosen.line()) + "`";
    Optional<NavigableMap<Integer, BigFraction>> chances = oddsOf(dice);
    if (chances.isEmpty() || chosen.unclear()) {
      throw unknown(
          says + ", which is more than plain dice",
          "name them as rules would, as in `--dice \"2d6 + 1\"`, `--dice 2d20kh1` or `--dice d6r1`");
    } else if (!chosen.modifier().isEmpty()) {
      return ChartDice.modified(dice, chosen.modifier(), reason, file);
    }
    List<ChartFile.Entry> beyond =
        file.entries().stream().filter(row -> !RowFaults.canBeRolled(row, chances.get())).toList();
    Optional<String> shifted =
        rolls.isOpen() || !fitting.isEmpty()
            ? Optional.empty()
            : rolls.shifted(dice).filter(other -> !other.equals(dice));
    if (beyond.isEmpty() && shifted.isEmpty()) {
      return new ChartDice(
          dice, dice.equals(chosen.dice()) ? reason : reason + ", and count from 0");
    }
    // A row such as `13+` on 2d6 is there for a modifier, whatever the text says.
    if (shifted.isEmpty()
        && (text.stream().anyMatch(DiceMention::modifies)
            || beyond.stream()
                .allMatch(row -> RollSpans.hull(row.ranges()).size() > Integer.MAX_VALUE / 2))) {
      return ChartDice.modified(
          dice, DiceMention.BONUS, reason + ", and only a modifier reaches some rows", file);
    }
    throw unknown(
        says + ", but " + rolls.inWords(),
        "give "
            + shifted.map(other -> flag(other) + " if that is the roll").orElse(withBonus(dice))
            + "; or name other dice");
  }

  /** Those that have a row for each roll, and can roll each row. */
  private List<String> fitting(List<DiceMention> mentions) {
    return mentions.stream()
        .map(mention -> rolls.fromZero(mention.dice()))
        .distinct()
        .limit(MOST_TRIED)
        .filter(
            dice ->
                oddsOf(dice)
                    .filter(each -> RowFaults.of(file.entries(), each, dice).isEmpty())
                    .isPresent())
        .toList();
  }

  private Optional<NavigableMap<Integer, BigFraction>> oddsOf(String dice) {
    return odds.computeIfAbsent(dice, RollOdds::ifPlain);
  }

  private DiagnosticException either(List<String> dice) {
    return unknown(
        "its text and its rolls allow " + Spelling.list(dice, "or"),
        "give " + Spelling.list(dice.stream().map(DiceGuess::flag).toList(), "or"));
  }

  private static String flag(String dice) {
    return ImportRequest.flag("dice", dice);
  }

  private DiagnosticException unknown(String cause, String help) {
    return new DiagnosticException(
        Diagnostic.error("can't tell the dice of `" + request.file() + "`: " + cause).help(help));
  }
}
