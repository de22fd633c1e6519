package oddsmith.reports.document;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.tables.Listing;
import oddsmith.reports.tables.Words;

/** A report as text to paste into a forum. Folded tables are left out. */
abstract class Post {
  abstract String heading(int level, String text);

  abstract String plain(String text);

  abstract String bold(String text);

  abstract String list(List<String> items);

  abstract String code(String line);

  abstract String image(String description, String file);

  abstract String table(Listing listing);

  final String of(Document document, Anchors anchors) {
    List<String> parts = new ArrayList<>();
    parts.add(heading(1, document.title() + ": " + Words.inSentence(document.kind())));
    document.about().forEach(paragraph -> parts.add(plain(paragraph)));
    for (Section section : document.sections()) {
      parts.add(heading(2, section.title()));
      section.blocks().forEach(block -> parts.addAll(parts(block, anchors)));
    }
    parts.removeIf(String::isEmpty);
    return String.join("\n\n", parts) + "\n";
  }

  private List<String> parts(Block block, Anchors anchors) {
    if (block instanceof Block.Paragraph paragraph) {
      return List.of(plain(paragraph.text()));
    } else if (block instanceof Block.Points points) {
      return List.of(heading(3, points.title()), list(points.points()));
    } else if (block instanceof Block.Command command) {
      return List.of(code(command.line()));
    } else if (block instanceof Finding finding) {
      return List.of(
          bold(finding.tone().label() + ": " + finding.headline()) + " " + plain(finding.detail()));
    } else if (block instanceof Block.Table table && !table.folded()) {
      return List.of(
          table.title().isEmpty() ? "" : heading(3, table.title()),
          table(table.listing()),
          plain(table.listing().remark()));
    } else if (block instanceof Exhibit exhibit) {
      Listing listing = exhibit.listing();
      return List.of(
          heading(3, exhibit.title()),
          plain(exhibit.subtitle()),
          plain(exhibit.lead()),
          image(exhibit.title(), anchors.of(exhibit) + ".png"),
          table(listing),
          plain((exhibit.method() + " " + listing.remark()).strip()));
    }
    return List.of();
  }
}
