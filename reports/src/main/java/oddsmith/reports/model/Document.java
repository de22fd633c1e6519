package oddsmith.reports.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Anything that people read: a command's printout, a balance report or a handout.
 *
 * @param title may be empty
 * @param kind a label to go with the title, such as "Balance report"; may be empty
 * @param opening what comes before the first section
 */
public record Document(String title, String kind, List<Element> opening, List<Section> sections) {
  public static DocumentBuilder titled(String title) {
    return new DocumentBuilder(title);
  }

  public static DocumentBuilder untitled() {
    return titled("");
  }

  /**
   * The chart that goes with the answer: the first section's own, its evidence, or else the first.
   */
  public Optional<Exhibit> leadExhibit() {
    Stream<Exhibit> evidence =
        sections.get(0).elements().stream()
            .flatMap(
                one ->
                    one instanceof Finding finding
                        ? Stream.ofNullable(finding.evidence())
                        : Stream.empty());
    return Stream.of(sections.get(0).exhibits().stream(), evidence, exhibits().stream())
        .flatMap(Function.identity())
        .findFirst();
  }

  /** That chart where it is in a later section, and so is to be shown at the top as well. */
  public Optional<Exhibit> borrowedExhibit() {
    return sections.isEmpty() || kind.isEmpty() || !sections.get(0).exhibits().isEmpty()
        ? Optional.empty()
        : leadExhibit();
  }

  public List<Exhibit> exhibits() {
    return sections.stream().flatMap(section -> section.exhibits().stream()).toList();
  }
}
