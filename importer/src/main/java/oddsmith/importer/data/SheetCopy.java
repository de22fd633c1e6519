package oddsmith.importer.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.GridFile;

/** Copies a spreadsheet with new numbers in some cells. Every other byte of it stays as it was. */
final class SheetCopy {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(?:[.,' ]\\d+)*");

  /** A new number for a row of a column, which stands on that line of the file. */
  record Change(SheetColumn column, int row, int line, BigDecimal number) {
    Cell cell() {
      return column.cells().get(row);
    }

    DiagnosticException refused(String why) {
      return new DiagnosticException(
          column.fault(row, why).help("save the result as an overlay, in a `.rules` file"));
    }
  }

  private SheetCopy() {}

  static byte[] of(byte[] bytes, String name, CellGrid grid, List<Change> changes) {
    return grid.name().isEmpty()
        ? text(bytes, grid.separator(), changes)
        : workbook(GridFile.parts(bytes, name), GridFile.partOf(bytes, name, grid.name()), changes);
  }

  private static byte[] text(byte[] bytes, char separator, List<Change> changes) {
    // Digits and separators are single bytes in every other encoding, so none needs decoding.
    Charset charset =
        bytes[0] == (byte) 0xFF ? UTF_16LE : bytes[0] == (byte) 0xFE ? UTF_16BE : ISO_8859_1;
    StringBuilder text = new StringBuilder(new String(bytes, charset));
    List<Integer> lineEnds = LINE_END.matcher(text).results().map(MatchResult::end).toList();
    Pattern field = Pattern.compile(" *+(?:\"(?:[^\"]++|\"\")*+\")?[^\r\n" + separator + "]*+");
    Comparator<Change> inOrder =
        Comparator.comparingInt(Change::line).thenComparingInt(one -> one.column().place());
    for (Change change : changes.stream().sorted(inOrder.reversed()).toList()) {
      Matcher cell = field.matcher(text);
      int start = lineEnds.get(change.line() - 2);
      for (int place = 0; place < change.column().place(); place++) {
        cell.find(start);
        if (cell.end() == text.length() || text.charAt(cell.end()) != separator) {
          throw change.refused("can't be found in the file's text");
        }
        start = cell.end() + 1;
      }
      cell.find(start);
      text.replace(start, cell.end(), rewritten(cell.group(), change, separator));
    }
    return text.toString().getBytes(charset);
  }

  /** Keeps the cell's quotes and its unit, and the column's decimal mark. */
  private static String rewritten(String old, Change change, char separator) {
    List<String> texts = change.column().cells().stream().map(Cell::text).toList();
    boolean comma =
        texts.stream().anyMatch(one -> one.matches(".*\\d,\\d\\d?(?!\\d).*"))
            || (separator == ';' && texts.stream().noneMatch(one -> one.matches(".*\\d\\.\\d.*")));
    String number = change.number().toPlainString().replace('.', comma ? ',' : '.');
    Matcher digits = NUMBER.matcher(old);
    boolean plain = digits.find() && !change.cell().text().matches(".*[½¼¾−–].*");
    String cell = plain ? digits.replaceFirst(number) : number;
    return number.indexOf(separator) >= 0 && !cell.strip().startsWith("\"")
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }

  private static byte[] workbook(Map<String, byte[]> parts, String sheet, List<Change> changes) {
    String xml = new String(Objects.requireNonNull(parts.get(sheet)), ISO_8859_1);
    for (Change change : changes) {
      xml = withCell(xml, change);
    }
    parts.put(sheet, xml.getBytes(ISO_8859_1));
    // Excel works out every formula afresh in a workbook that doesn't say which version last did.
    parts.computeIfPresent(
        "/xl/workbook.xml",
        (unused, book) ->
            new String(book, ISO_8859_1).replaceFirst(" calcId=\"\\d*\"", "").getBytes(ISO_8859_1));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey().substring(1)));
        zip.write(part.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The cell keeps its style, and so its format. */
  private static String withCell(String xml, Change change) {
    String address = CellGrid.letter(change.column().place()) + change.line();
    Matcher cell =
        Pattern.compile(
                "<(\\w+:|)c(\\s(?:[^>]*?\\s)?r=\"" + address + "\"[^>]*?)(?:/>|>(.*?)</\\1c>)",
                Pattern.DOTALL)
            .matcher(xml);
    if (!cell.find()) {
      throw change.refused("isn't stored in the workbook, so it can't be changed");
    }
    String space = cell.group(1);
    if (cell.group(3) != null && cell.group(3).contains("<" + space + "f")) {
      throw change.refused("is worked out by a formula, which a number would replace");
    }
    boolean percent = change.cell().number() != null && change.cell().text().contains("%");
    return xml.substring(0, cell.start())
        + "<%1$sc%2$s><%1$sv>%3$s</%1$sv></%1$sc>"
            .formatted(
                space,
                cell.group(2).replaceFirst("\\st=\"\\w*\"", ""),
                change.number().movePointLeft(percent ? 2 : 0).toPlainString())
        + xml.substring(cell.end());
  }
}
