package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.source.Span;

/**
 * A scenario as declared, with its inputs at their defaults. The title may be empty.
 *
 * @param caveats those of the pack's that bear on it
 */
public record Scenario(
    String name,
    String title,
    List<Setting> inputs,
    List<Report> reports,
    List<String> caveats,
    Span span) {}
