package oddsmith.importer.rolls;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Dice that a heading or a line of prose speaks of.
 *
 * @param dice as the rules would write them
 * @param naming whether the line reads as the chart's own dice, as {@code Roll a d10} does and
 *     {@code 2d6 gold is paid.} doesn't
 * @param modifier what varies and is added, such as {@code + luck}; empty if nothing is
 * @param unclear whether words change what the dice give, in a way that isn't understood
 */
public record DiceMention(
    String dice, String line, boolean naming, String modifier, boolean unclear) {
  public static final String BONUS = "+ bonus";

  private static final int LONGEST_LINE = 1_000;
  private static final int WORDS_IN_A_TITLE = 6;
  private static final List<String> NUMBERS =
      List.of("zero one two three four five six seven eight nine ten eleven twelve".split(" "));
  private static final String NUMBER = "(?:\\d{1,3}|twenty|" + String.join("|", NUMBERS) + ")";

  private static final String TERM =
      "\\d{0,2}(?:[dw](?:\\d{1,4}|%|\\(\\d{1,4}\\))|(?<=\\d)df)(?:!|(?:k[hl]?|d[hl]|r[or]?|xo?|min|max|c[sf])\\d{0,3}){0,3}";
  private static final Pattern DICE =
      Pattern.compile(
          "(?<![\\p{L}\\d])"
              + TERM
              + "(?: ?[-+*/] ?(?:"
              + TERM
              + "|\\d{1,4})){0,9}(?![\\p{L}\\d])");

  /** The span of the rolls, as in {@code d6 (1-6)} and {@code d100 - 1-100}, is no modifier. */
  private static final Pattern SPAN = Pattern.compile("(?<![\\p{L}\\d])\\d+-\\d+(?![\\p{L}\\d])");

  private static final Pattern COUNTED =
      Pattern.compile("\\b(two|three|four|five|\\d ?[x*]) ?(?=d\\d)");
  private static final Pattern SIDED =
      Pattern.compile("\\b(?:(" + NUMBER + ") )?(" + NUMBER + ")[- ]sided (?:die|dice)\\b");
  private static final Pattern PLAIN_DICE = Pattern.compile("\\b(two|three|four|[234]) dice\\b");
  private static final Pattern LEAD_IN =
      Pattern.compile("(?:\\b(?:roll|throw|dice|die|wurf)\\w*:?(?: \\p{L}+){0,2} |[(\\[])$");
  private static final String CONDITION = " (?:if|per|when|unless|for (?:each|every))\\b";
  private static final String TO_THE_ROLL =
      "(?: (?:to|from) (?:the|your|this) (?:dice )?(?:roll|result|total|score|chart|table))?";
  private static final String CHANGE =
      "(?:\\b(add(?:ing)?|plus)|\\b(subtract(?:ing)?|deduct|minus)) \\+?("
          + NUMBER
          + ")\\b"
          + TO_THE_ROLL;
  private static final Pattern FIXED_CHANGE =
      Pattern.compile(",? (?:and |then )?" + CHANGE + "(?:[.:)]|$)");
  private static final Pattern CONDITIONAL_CHANGE = Pattern.compile(CHANGE + CONDITION);
  private static final Pattern SIGN = Pattern.compile("(?<!\\w)([+-]) ?(?=\\d)");
  private static final Pattern ON_A_CONDITION = Pattern.compile(CONDITION);
  private static final Pattern NAMED_MODIFIER =
      Pattern.compile("(?: ?(\\+) ?|(-)(?!tab|chart))(?:your |the |any )?(\\p{L}+)");

  /** "Add them up" says only how to read the dice. */
  private static final Pattern MODIFIES =
      Pattern.compile(
          "\\b(?:add(?:ing)?(?! (?:them|up|together|both|the (?:two|dice|results|scores|numbers)))"
              + "|subtract(?:ing)?|deduct|plus|minus|modifi(?:ers?|ed))\\b|[+-] ?\\d+"
              + TO_THE_ROLL
              + CONDITION);

  private static final Pattern KEEP =
      Pattern.compile(
          "[ ,(]+(?:and |then )?(?:(tak|keep|us|pick)|drop|discard|remov)(?:e|p?ing)? (?:the )?"
              + "(?:(%1$s) )?(?:(high)|low)e(?:st|r)(?: (%1$s))?(?: (?:die|dice|rolls?|results?))?(?:[.:)]|$)"
                  .formatted(NUMBER));
  private static final Pattern ADVANTAGE =
      Pattern.compile(",? \\(?(?:with |at )?(dis)?advantage(?:[.:)]|$)");
  private static final Pattern UNCLEAR =
      Pattern.compile(
          "\\b(?:(?:take|keep|drop|use|pick|choose) (?:the )?(?:\\w+ )?(?:high|low|best|worst)|(?:high|low)est"
              + "|(?:dis)?advantage|explod|re-?roll(?:ing)? (?:any |all )?(?:\\d|ones|doubles))|\\}k");

  /** Where the words about the dice end, and those about something else start. */
  private static final Pattern LATER_SENTENCE =
      Pattern.compile(
          "\\. (?!(?:then |you )?(?:take|keep|drop|discard|use|pick|choose|re-?roll|add|only|sixes|\\d)\\w*)");

  private static final Pattern UNCLEAR_NEXT = Pattern.compile(" ?\\* ?\\p{L}| times\\b|[<>=]+\\d");

  public static List<DiceMention> in(String line) {
    String text = SPAN.matcher(plain(line)).replaceAll("");
    text =
        COUNTED.matcher(text).replaceAll(count -> digits(count.group(1).replaceAll("[ x*]", "")));
    text =
        SIDED
            .matcher(text)
            .replaceAll(
                dice ->
                    (dice.group(1) == null ? "" : digits(dice.group(1)))
                        + "d"
                        + digits(dice.group(2)));
    // "Two dice" may be a 2d6 or a d66.
    boolean loose = !DICE.matcher(text).find();
    String spelt =
        loose ? PLAIN_DICE.matcher(text).replaceAll(dice -> digits(dice.group(1)) + "d6") : text;
    return DICE.matcher(spelt).results().map(dice -> of(dice, spelt, line, loose)).toList();
  }

  private static DiceMention of(MatchResult dice, String text, String line, boolean loose) {
    boolean title = text.split(" ", -1).length <= WORDS_IN_A_TITLE && !text.endsWith(".");
    boolean naming = !loose && (title || LEAD_IN.matcher(text.substring(0, dice.start())).find());
    String written =
        dice.group()
            .replace('w', 'd')
            .replace("%", "100")
            .replace("f", "F")
            .replaceAll("(?<!\\d)1d(?=[\\d(])", "d")
            .replaceAll(" ?([-+*/]) ?", " $1 ");
    String rest = text.substring(dice.end());
    Matcher next = FIXED_CHANGE.matcher(rest);
    if (next.lookingAt()) {
      written = DiceFromRolls.plus(written, amount(next));
    } else if (written.matches("\\d+d\\d+") && next.usePattern(KEEP).lookingAt()) {
      String count = next.group(2) != null ? next.group(2) : next.group(4);
      written += next.group(1) != null ? "k" : "d";
      written += (next.group(3) != null ? "h" : "l") + (count == null ? "1" : digits(count));
    } else if (written.matches("d\\d+") && next.usePattern(ADVANTAGE).lookingAt()) {
      written = "2" + written + (next.group(1) == null ? "kh1" : "kl1");
    }
    rest = next.lookingAt() ? rest.substring(next.end()) : rest;
    String modifier = "";
    Matcher named = NAMED_MODIFIER.matcher(rest);
    if (written.matches(".* [-+] \\d+") && ON_A_CONDITION.matcher(rest).lookingAt()) {
      written = written.replaceFirst(" [-+] \\d+$", "");
      modifier = BONUS;
    } else if (named.lookingAt()) {
      modifier = (named.group(1) != null ? "+ " : "- ") + named.group(3);
    } else if (MODIFIES.matcher(rest).find()) {
      modifier = BONUS;
    }
    String sentence = LATER_SENTENCE.split(rest, 2)[0];
    boolean unclear =
        UNCLEAR.matcher(text.substring(0, dice.start()) + " " + sentence).find()
            || UNCLEAR_NEXT.matcher(rest).lookingAt()
            || (!modifier.isEmpty() && DICE.matcher(sentence).find());
    return new DiceMention(written, line, naming, modifier, unclear);
  }

  public static List<DiceMention> in(List<String> lines) {
    return lines.stream().flatMap(line -> in(line).stream()).toList();
  }

  /** Whether a text is dice and nothing else. */
  public static boolean isDice(String text) {
    return DICE.matcher(plain(text)).matches();
  }

  /** Whether a line speaks of changing a roll. */
  public static boolean modifies(String line) {
    return MODIFIES.matcher(plain(line)).find();
  }

  /** The amounts in words such as {@code add one if you won} and {@code -1 if it fled}. */
  public static IntStream modifiersIn(String line) {
    String text =
        SIGN.matcher(plain(line))
            .replaceAll(sign -> sign.group(1).equals("+") ? "plus " : "minus ");
    return CONDITIONAL_CHANGE.matcher(text).results().mapToInt(DiceMention::amount);
  }

  private static int amount(MatchResult change) {
    return (change.group(1) != null ? 1 : -1) * Integer.parseInt(digits(change.group(3)));
  }

  private static String plain(String line) {
    return RollRangeParser.hyphenated(line.substring(0, Math.min(line.length(), LONGEST_LINE)))
        .toLowerCase(Locale.ROOT)
        .replace('×', '*')
        .replaceAll("(?<=\\d) ?x ?(?=10+\\b)", "*")
        .replace('_', ' ');
  }

  private static String digits(String number) {
    return number.equals("twenty")
        ? "20"
        : NUMBERS.contains(number) ? String.valueOf(NUMBERS.indexOf(number)) : number;
  }
}
