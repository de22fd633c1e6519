package oddsmith.reports.document;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import oddsmith.reports.print.MarkdownLayout;
import oddsmith.reports.print.TextTable;
import oddsmith.reports.tables.Listing;

/** A post in Markdown. */
final class MarkdownPost extends Post {
  @Override
  String heading(int level, String text) {
    return "#".repeat(level) + " " + plain(text);
  }

  @Override
  String plain(String text) {
    return MarkdownLayout.escape(text);
  }

  @Override
  String bold(String text) {
    return "**" + plain(text) + "**";
  }

  @Override
  String list(List<String> items) {
    return items.stream().map(item -> "- " + plain(item)).collect(Collectors.joining("\n"));
  }

  @Override
  String code(String line) {
    return MarkdownLayout.fenced(line);
  }

  @Override
  String image(String description, String file) {
    return "![" + plain(description) + "](" + file + ")";
  }

  @Override
  String table(Listing listing) {
    String[] headings = listing.fullHeadings().toArray(String[]::new);
    int labels = listing.labelColumns();
    TextTable table =
        new TextTable()
            .words(Arrays.copyOf(headings, labels))
            .figures(Arrays.copyOfRange(headings, labels, headings.length));
    listing.rows().forEach(table::row);
    return MarkdownLayout.table(table);
  }
}
