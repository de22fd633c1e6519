package oddsmith.reports.document;

import java.util.Locale;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.tables.Words;
import org.jspecify.annotations.Nullable;

/**
 * Something that the results say, in plain sentences.
 *
 * @param evidence the chart that shows it, if there is one
 */
public record Finding(Tone tone, String headline, String detail, @Nullable Exhibit evidence)
    implements Block {
  /** What kind of news it is, in the order that a report gives them. */
  public enum Tone {
    FAIL("Out of bounds"),
    UNDECIDED("Undecided"),
    UNEVEN("Uneven"),
    CHANGE("Changes the game"),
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

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Finding {
    headline = Words.sentence(Lettering.clean(headline));
    detail = Lettering.clean(detail);
  }
}
