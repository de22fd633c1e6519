package oddsmith.reports.model;

import java.util.Locale;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/**
 * Something that the results say, in plain sentences.
 *
 * @param evidence the chart that shows it, if there is one
 */
public record Finding(Tone tone, String headline, String detail, @Nullable Exhibit evidence)
    implements Element {
  /** What kind of news it is, in the order that a document gives them. */
  public enum Tone {
    FAIL("Out of bounds"),
    UNDECIDED("Undecided"),
    UNEVEN("Uneven"),
    CHANGE("Changes the game"),
    TREND("Trend"),
    NEAR("Near a bound"),
    NOTE("Worth knowing"),
    STILL("No sure effect"),
    PASS("In bounds");

    private final String label;

    Tone(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    public boolean callsForDecision() {
      return compareTo(NEAR) < 0;
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Finding {
    headline = Labels.sentence(headline);
  }
}
