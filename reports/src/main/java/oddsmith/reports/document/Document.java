package oddsmith.reports.document;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.drawing.Lettering;

/**
 * A whole report. Its first section holds the findings, and the contents follow that.
 *
 * @param kind what it is: "Balance report"
 * @param about opening paragraphs
 */
public record Document(String title, String kind, List<String> about, List<Section> sections) {
  public Document {
    title = Lettering.clean(title);
    about = about.stream().map(Lettering::clean).toList();
  }

  /** The opening line of the findings, and the headline of each that calls for a decision. */
  public List<String> summary() {
    List<Block> blocks = sections.get(0).blocks();
    List<String> lines = new ArrayList<>();
    for (Block block : blocks) {
      if (block instanceof Block.Paragraph opening && lines.isEmpty()) {
        lines.add(opening.text());
      } else if (block instanceof Finding finding
          && finding.tone().compareTo(Finding.Tone.NEAR) < 0) {
        lines.add(finding.tone().label() + ": " + finding.headline());
      }
    }
    return lines;
  }

  public List<Exhibit> exhibits() {
    return sections.stream().flatMap(section -> section.exhibits().stream()).toList();
  }
}
