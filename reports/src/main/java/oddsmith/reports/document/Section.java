package oddsmith.reports.document;

import java.util.List;
import oddsmith.reports.drawing.Lettering;

/**
 * A part of a report under one heading.
 *
 * @param name a short word for it, which starts the names of its files
 */
public record Section(String name, String title, List<Block> blocks) {
  public Section {
    title = Lettering.clean(title);
    blocks = List.copyOf(blocks);
  }

  public List<Exhibit> exhibits() {
    return blocks.stream().filter(Exhibit.class::isInstance).map(Exhibit.class::cast).toList();
  }
}
