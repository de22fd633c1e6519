package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import oddsmith.engine.Limits;
import oddsmith.engine.source.SourceFile;
import oddsmith.importer.sheet.GridBuilder.Content;
import oddsmith.importer.sheet.GridBuilder.Place;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Reads the tables of a web page, each under the text above it; or with none, its lines. */
final class HtmlTables {
  private static final Pattern MARKUP =
      Pattern.compile(
          "\\A\\s*+<(?:[!?]|(?:html|head|body|meta|div|section|article|figure|p|h\\d|ol|ul|li|tbody|thead|tr)\\b)"
              + "|^\\h*+<table\\b",
          Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
  private static final Pattern ROWS_ALONE = Pattern.compile("(?i)\\s*+<t(?:r|head|body)\\b");
  private static final Pattern SPAN = Pattern.compile("[1-9]\\d{0,3}");
  private static final int MOST_TITLES = 3;

  private final SourceFile file;
  private final List<CellGrid> tables = new ArrayList<>();

  /** The text since the last table, marked up as a post would be. */
  private final StringBuilder text = new StringBuilder();

  private int rows;

  private HtmlTables(SourceFile file) {
    this.file = file;
  }

  static boolean areIn(SourceFile file) {
    return MARKUP.matcher(file.text()).find();
  }

  static List<CellGrid> of(SourceFile file) {
    Document page =
        Jsoup.parse((ROWS_ALONE.matcher(file.text()).lookingAt() ? "<table>" : "") + file.text());
    page.select("nav, script, style, template, [hidden], sup.reference, .mw-editsection").remove();
    HtmlTables reader = new HtmlTables(file);
    page.body().filter(reader.new Walk());
    return reader.tables.isEmpty()
        ? TextSections.of(new SourceFile(file.name(), reader.text.toString()), true)
        : reader.tables;
  }

  private final class Walk implements NodeFilter {
    @Override
    public FilterResult head(Node node, int depth) {
      if (node instanceof TextNode words) {
        Element parent = words.parent();
        boolean inLines = parent != null && (parent.nameIs("pre") || parent.nameIs("body"));
        text.append(inLines ? words.getWholeText() : words.text());
      } else if (node instanceof Element element) {
        // A table with another inside it only lays out the page.
        if (element.nameIs("table") && element.select("table").size() == 1) {
          readTable(element);
          return FilterResult.SKIP_ENTIRELY;
        }
        startLine(element);
      }
      return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
      if (node instanceof Element element && element.isBlock()) {
        endLine();
      }
      return FilterResult.CONTINUE;
    }
  }

  private void endLine() {
    if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
      text.append('\n');
    }
  }

  private void startLine(Element element) {
    Element parent = element.parent();
    boolean startsAnItem =
        parent != null && parent.nameIs("li") && element.elementSiblingIndex() == 0;
    if ((element.isBlock() && !startsAnItem) || element.nameIs("br")) {
      endLine();
    }
    if (element.nameIs("li") && parent != null) {
      int number = span(parent.attr("start")) + element.elementSiblingIndex();
      text.append(parent.nameIs("ol") ? number + ". " : "- ");
    } else if (element.normalName().matches("h\\d")) {
      text.append("# ");
    }
  }

  private void readTable(Element table) {
    table.select("caption").forEach(caption -> text.append('\n').append(caption.text()));
    List<String> above = text.toString().lines().filter(line -> !line.isBlank()).toList();
    text.setLength(0);
    GridBuilder grid = new GridBuilder(file.name());
    int row = 0;
    for (String title : above.subList(Math.max(0, above.size() - MOST_TITLES), above.size())) {
      grid.put(new Place(++row, 0), Content.of(title));
    }
    int[] takenUntil = new int[CellGrid.COLUMNS];
    for (Element cells : table.select("tr")) {
      if (++rows > Limits.CHART_FILE_ROWS) {
        throw CellGrid.tooLong(file.name());
      }
      readRow(cells, ++row, takenUntil, grid);
    }
    tables.add(grid.build(""));
  }

  private static void readRow(Element cells, int row, int[] takenUntil, GridBuilder grid) {
    int column = 0;
    for (Element cell : cells.children()) {
      while (column < takenUntil.length && takenUntil[column] >= row) {
        column++;
      }
      if (column >= takenUntil.length) {
        return;
      }
      Place first = new Place(row, column);
      column = Math.min(column + span(cell.attr("colspan")), takenUntil.length);
      Place last = new Place(row + span(cell.attr("rowspan")) - 1, column - 1);
      Arrays.fill(takenUntil, first.column(), column, last.row());
      grid.put(first, Content.of(cell.text()));
      if (!last.equals(first)) {
        grid.merge(first, last);
      }
    }
  }

  private static int span(String attribute) {
    return SPAN.matcher(attribute).matches() ? Integer.parseInt(attribute) : 1;
  }
}
