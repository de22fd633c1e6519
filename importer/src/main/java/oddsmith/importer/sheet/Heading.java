package oddsmith.importer.sheet;

import java.util.regex.Pattern;

/** What the words over a column say that it holds. */
public enum Heading {
  ROLL(
      "(?:.* )?(?:rolls?|rolled|dice|die|range|wurf|\\d{0,2}[dw](?:\\d+|%)\\S*|\\d{1,2}df)(?: .*)?"),
  FROM("(?:.* )?(?:from|min|minimum|low|lowest|start)(?: .*)?"),
  TO("(?:.* )?(?:to|max|maximum|high|highest|end)(?: .*)?"),
  /** What may head either rolls or a mere numbering of the rows. */
  NUMBER("#|no\\.?|nr\\.?|number|score|total|result|face"),
  WEIGHT(
      "(?:.* )?(?:weight(?:s|ing)?|chances?|probability|prob\\.?|likelihood|odds|wahrscheinlichkeit|frequency|freq\\.?"
          + "|percent(?:age)?|%|count|copies|quantity|qty\\.?|gewicht(?:ung)?|poids|peso)(?: .*)?"),
  /** Weights that must add up to certainty. */
  CHANCE(".*(?:chance|prob|likel|odds|percent|%|wahrsch).*"),
  /** Where or when a column's results are for. */
  SETTING(
      "(?:.* )?(?:day|night|dawn|dusk|spring|summer|autumn|fall|winter|(?:forest|wood|jungle|desert|swamp"
          + "|marsh|moor|hill|mountain|plain|grassland|coast|beach|sea|ocean|river|lake|arctic|tundra|cave"
          + "|underdark|dungeon|ruin|city|town|urban|village|road|lowland|highland)s?|\\d+(?:[-–]\\d+|\\+)?)"),
  LABEL("(?:.* )?(?:name|label|title|result|outcome|event)"),
  PROSE("(?:.* )?(?:description|notes?|text|details?|rules?|effects?|comments?)");

  private static final Pattern BRACKETS = Pattern.compile("[()\\[\\]:_]");
  private static final int LONGEST = 60;

  // A Pattern never changes.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Pattern words;

  Heading(String words) {
    this.words = Pattern.compile(words, Pattern.CASE_INSENSITIVE);
  }

  public boolean matches(String text) {
    return text.length() <= LONGEST
        && words.matcher(BRACKETS.matcher(text).replaceAll(" ").strip()).matches();
  }
}
