package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.source.Diagnostic;

/**
 * Everything that a pack declares for its readers, at its defaults and in the order written.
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
    List<Diagnostic> warnings) {}
