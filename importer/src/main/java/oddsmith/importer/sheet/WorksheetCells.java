package oddsmith.importer.sheet;

import static oddsmith.importer.sheet.WorkbookArchive.attribute;
import static oddsmith.importer.sheet.WorkbookArchive.children;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import oddsmith.importer.sheet.GridBuilder.Content;
import oddsmith.importer.sheet.GridBuilder.Place;

/** Reads the cells of one sheet of a workbook. A formula gives the value that was saved with it. */
final class WorksheetCells implements WorkbookArchive.Visitor {
  /** How a workbook stores a character that XML can't, such as a carriage return. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final Pattern ADDRESS = Pattern.compile("\\$?([A-Z]{1,3})\\$?(\\d{1,7})");
  private static final int LONGEST_NUMBER = 400;

  private final Workbook book;
  private final GridBuilder grid;

  /** A row or a cell with no address comes after the last. */
  private Place last = new Place(0, -1);

  WorksheetCells(Workbook book, GridBuilder grid) {
    this.book = book;
    this.grid = grid;
  }

  CellGrid grid(String name) {
    return grid.build(name);
  }

  @Override
  public void visit(String element, XMLStreamReader xml) throws XMLStreamException {
    if (element.equals("sheetData")) {
      children(xml, (unused, row) -> readRow(row));
    } else if (element.equals("mergeCell")) {
      String[] corners = attribute(xml, "ref").split(":", -1);
      grid.merge(place(corners[0]), place(corners[corners.length - 1]));
    }
  }

  private void readRow(XMLStreamReader row) throws XMLStreamException {
    String number = attribute(row, "r");
    last = new Place(number.isEmpty() ? last.row() + 1 : Integer.parseInt(number), -1);
    children(
        row,
        (unused, cell) -> {
          String address = attribute(cell, "r");
          last = address.isEmpty() ? new Place(last.row(), last.column() + 1) : place(address);
          grid.put(last, content(cell));
        });
  }

  private static Place place(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new IllegalArgumentException(address);
    }
    int column = parts.group(1).chars().reduce(0, (sum, letter) -> 26 * sum + letter - 'A' + 1);
    return new Place(Integer.parseInt(parts.group(2)), column - 1);
  }

  private Content content(XMLStreamReader cell) throws XMLStreamException {
    String type = attribute(cell, "t");
    String style = attribute(cell, "s");
    Map<String, String> parts = new HashMap<>();
    children(
        cell,
        (part, xml) -> {
          if (part.equals("is")) {
            parts.put("v", richText(xml));
          } else if (part.equals("v") || part.equals("f")) {
            parts.put(part, xml.getElementText().strip());
          }
        });
    String value = parts.getOrDefault("v", "");
    // A script leaves nothing, an empty text or a 0 in place of each formula's value.
    if (parts.containsKey("f")
        && (!parts.containsKey("v") || (book.needsRecalculating() && value.matches("0?")))) {
      return Content.unsaved(parts.get("f"));
    } else if (value.isEmpty()) {
      return Content.of("");
    }
    CellFormat format = book.format(style.isEmpty() ? 0 : Integer.parseInt(style));
    return switch (type) {
      case "s" -> Content.of(book.sharedText(Integer.parseInt(value)));
      case "b" -> Content.of(value.matches("0|false") ? "FALSE" : "TRUE");
      case "d" -> format.showIso(value);
      case "str" -> Content.of(unescaped(value));
      case "", "n" ->
          value.length() > LONGEST_NUMBER || value.matches("-?INF|NaN")
              ? Content.of("#NUM!")
              : format.show(new BigDecimal(value));
      default -> Content.of(value);
    };
  }

  /** A text with all its runs, and without the guides to its pronunciation. */
  static String richText(XMLStreamReader text) throws XMLStreamException {
    StringBuilder all = new StringBuilder();
    WorkbookArchive.Visitor letters =
        (element, xml) -> all.append(element.equals("t") ? xml.getElementText() : "");
    children(
        text,
        (element, xml) -> {
          if (element.equals("r")) {
            children(xml, letters);
          } else {
            letters.visit(element, xml);
          }
        });
    return unescaped(all.toString());
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
