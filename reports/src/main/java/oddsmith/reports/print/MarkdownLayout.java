package oddsmith.reports.print;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.source.Printable;

/** Lays a page out as GitHub's Markdown, in which users' text stays text. */
public final class MarkdownLayout {
  /** Whatever could start markup. An underscore inside a word can't. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]<>|&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|^[#=]|^[-+](?![\\d.])"
              + "|(?<=^\\d{1,9})[.)](?= |$)");

  private MarkdownLayout() {}

  static String of(Page page) {
    StringJoiner out = new StringJoiner("\n\n", "", "\n");
    boolean titled = false;
    for (Page.Block block : page.blocks()) {
      if (block instanceof Page.Heading heading) {
        out.add((titled ? "### " : "## ") + escape(heading.text()));
        titled = true;
      } else if (block instanceof Page.Paragraph paragraph) {
        paragraph.lines().forEach(line -> out.add(escape(line)));
      } else if (block instanceof Page.Bullets bullets) {
        out.add(escape(bullets.lead()));
        out.add(lines(bullets.items().stream().map(item -> "- " + escape(item))));
      } else if (block instanceof Page.Verbatim verbatim) {
        out.add(fenced(lines(verbatim.lines().stream().map(Printable::of))));
      } else if (block instanceof TextTable table) {
        out.add(table(table));
      }
    }
    return out.toString();
  }

  public static String fenced(String text) {
    String fence = "```";
    while (text.contains(fence)) {
      fence += "`";
    }
    return fence + "text\n" + text + "\n" + fence;
  }

  public static String table(TextTable table) {
    List<Integer> used = table.columnsInUse();
    StringJoiner out = new StringJoiner("\n");
    out.add(row(used.stream().map(place -> escape(table.column(place).heading()))));
    out.add(row(used.stream().map(place -> table.column(place).numeric() ? "--:" : "---")));
    for (List<String> cells : table.rows()) {
      out.add(row(used.stream().map(place -> escape(cells.get(place)))));
    }
    return out.toString();
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String lines(Stream<String> lines) {
    return lines.collect(Collectors.joining("\n"));
  }

  public static String escape(String text) {
    return MARKUP.matcher(Printable.of(text).strip()).replaceAll("\\\\$0");
  }
}
