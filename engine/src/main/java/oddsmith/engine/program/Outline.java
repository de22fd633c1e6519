package oddsmith.engine.program;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.source.Diagnostic;

/**
 * Everything that a pack declares for its readers, at its defaults and in the order to show it.
 *
 * @param title from {@code title}, or the pack's name in words
 * @param about paragraphs from {@code about}
 * @param caveats what the model leaves out
 * @param settings the params and rulings
 */
public record Outline(
    String title,
    List<String> about,
    List<String> caveats,
    List<Scenario> scenarios,
    List<Setting> settings,
    List<Chart> charts,
    List<Expectation> expectations,
    List<View> views,
    List<Diagnostic> warnings) {

  /** The caveats that bear on any of these scenarios. */
  public List<String> caveatsOf(Collection<String> names) {
    List<String> bearing = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      if (names.contains(scenario.name())) {
        bearing.addAll(scenario.caveats());
      }
    }
    List<String> inOrder = new ArrayList<>(caveats);
    inOrder.retainAll(bearing);
    return List.copyOf(inOrder);
  }

  /** The name of the scenario that has most views, or of the first such. There must be one. */
  public String mainScenario() {
    List<String> viewed = views.stream().map(View::scenario).toList();
    return Collections.max(
        scenarios.stream().map(Scenario::name).toList(),
        Comparator.comparingInt(name -> Collections.frequency(viewed, name)));
  }
}
