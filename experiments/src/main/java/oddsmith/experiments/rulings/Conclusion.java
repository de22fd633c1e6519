package oddsmith.experiments.rulings;

import java.util.List;

/**
 * Something that the results show under the default readings, and how it fares under the others.
 *
 * @param overturnedBy the readings under which it is surely false
 * @param unsureUnder the readings under which there were too few trials to tell
 */
public record Conclusion(String claim, List<String> overturnedBy, List<String> unsureUnder) {

  public boolean holdsUnderEveryReading() {
    return overturnedBy.isEmpty() && unsureUnder.isEmpty();
  }
}
