package oddsmith.reports.document;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.reports.tables.Listing;

/** A post in BBCode, with only the tags that nearly every forum has. */
final class BbCodePost extends Post {
  @Override
  String heading(int level, String text) {
    return level == 3 ? bold(text) : "[u]" + bold(text) + "[/u]";
  }

  /** BBCode has no escape that all forums know, so a bracket becomes a wide one. */
  @Override
  String plain(String text) {
    return text.replace('[', '［').replace(']', '］');
  }

  @Override
  String bold(String text) {
    return "[b]" + plain(text) + "[/b]";
  }

  @Override
  String list(List<String> items) {
    return items.stream()
        .map(item -> "[*]" + plain(item))
        .collect(Collectors.joining("\n", "[list]\n", "\n[/list]"));
  }

  /** Inside a code block only its closing tag means anything. */
  @Override
  String code(String line) {
    return "[code]" + line.replaceAll("(?i)\\[(?=\\s*/\\s*code)", "［") + "[/code]";
  }

  @Override
  String image(String description, String file) {
    return "[img]" + file + "[/img]";
  }

  /**
   * Many forums have no table tag, so figures are lined up in a code block and words are a list.
   */
  @Override
  String table(Listing listing) {
    List<String> headings = listing.fullHeadings();
    if (listing.labelColumns() == headings.size()) {
      return list(
          listing.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .filter(cell -> !cell.isEmpty())
                          .collect(Collectors.joining(" | ")))
              .toList());
    }
    List<List<String>> rows = new ArrayList<>(listing.rows());
    rows.add(0, headings);
    int[] widths =
        IntStream.range(0, headings.size())
            .map(c -> rows.stream().mapToInt(row -> row.get(c).length()).max().orElse(0))
            .toArray();
    StringJoiner lines = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int c = 0; c < widths.length; c++) {
        String gap = " ".repeat(widths[c] - row.get(c).length());
        line.add(c < listing.labelColumns() ? row.get(c) + gap : gap + row.get(c));
      }
      lines.add(line.toString().stripTrailing());
    }
    return code(lines.toString());
  }
}
