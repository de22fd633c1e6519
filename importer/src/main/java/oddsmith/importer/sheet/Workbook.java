package oddsmith.importer.sheet;

import static oddsmith.importer.sheet.WorkbookArchive.attribute;
import static oddsmith.importer.sheet.WorkbookArchive.children;

import com.fasterxml.aalto.UncheckedStreamException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.importer.sheet.WorkbookArchive.Link;
import org.jspecify.annotations.Nullable;

/**
 * The sheets of an xlsx file, and the texts and formats that they share (ECMA-376, part 1, 18).
 * Neither fastexcel nor Apache POI opens Strict workbooks or ISO dates, so the parts are read here.
 */
final class Workbook {
  private record Tab(String name, String link, boolean hidden) {}

  private final WorkbookArchive archive;
  private final Map<String, Link> links = new HashMap<>();
  private final List<Tab> tabs = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private boolean from1904;
  private boolean needsRecalculating;

  private Workbook(String name, WorkbookArchive archive) throws XMLStreamException {
    this.archive = archive;
    String main =
        archive.linksOf("/").stream()
            .filter(link -> link.kind().equals("officeDocument"))
            .findFirst()
            .orElseThrow(() -> WorkbookArchive.damaged(name))
            .part();
    archive.scan(main, this::readBook);
    for (Link link : archive.linksOf(main)) {
      links.put(link.id(), link);
      // Some writers link to a part that they had no use for, and left out.
      if (link.kind().equals("sharedStrings") && archive.parts().containsKey(link.part())) {
        archive.scan(link.part(), this::readText);
      } else if (link.kind().equals("styles") && archive.parts().containsKey(link.part())) {
        readFormats(link.part());
      }
    }
    if (tabs.isEmpty()) {
      throw WorkbookArchive.damaged(name);
    }
  }

  /** The sheet of that name; with none named, all that aren't hidden. */
  static List<CellGrid> sheets(byte[] bytes, String name, @Nullable String sheet) {
    List<CellGrid> grids = search(bytes, name, sheet);
    List<String> names = grids.stream().map(CellGrid::name).toList();
    if (sheet != null && names.stream().noneMatch(sheet.strip()::equalsIgnoreCase)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` has no sheet `" + sheet + "`")
              .suggestOrList(sheet, names));
    }
    return grids;
  }

  /** The sheet of that name, or if there is none, all that aren't hidden. */
  static List<CellGrid> search(byte[] bytes, String name, @Nullable String sheet) {
    try {
      Workbook book = new Workbook(name, WorkbookArchive.of(bytes, name));
      List<CellGrid> grids = new ArrayList<>();
      Set<String> parts = new HashSet<>();
      for (Tab tab : book.chosen(sheet)) {
        Link link = book.links.get(tab.link());
        if (link == null || !parts.add(link.part())) {
          throw WorkbookArchive.damaged(name);
        }
        WorksheetCells cells = new WorksheetCells(book, new GridBuilder(name));
        book.archive.scan(link.part(), cells);
        grids.add(cells.grid(tab.name()));
      }
      return grids;
    } catch (XMLStreamException
        | UncheckedStreamException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException
        | DateTimeException damaged) {
      throw WorkbookArchive.damaged(name);
    }
  }

  static String partOf(byte[] bytes, String name, String sheet) {
    try {
      Workbook book = new Workbook(name, WorkbookArchive.of(bytes, name));
      return Objects.requireNonNull(book.links.get(book.chosen(sheet).get(0).link())).part();
    } catch (XMLStreamException damaged) {
      throw WorkbookArchive.damaged(name);
    }
  }

  private List<Tab> chosen(@Nullable String wanted) {
    return tabs.stream()
        .filter(tab -> wanted != null && tab.name().equalsIgnoreCase(wanted.strip()))
        .findFirst()
        .map(List::of)
        .orElseGet(() -> tabs.stream().filter(tab -> !tab.hidden()).toList());
  }

  private void readBook(String element, XMLStreamReader xml) {
    switch (element) {
      case "sheet" ->
          tabs.add(
              new Tab(
                  attribute(xml, "name").strip(),
                  attribute(xml, "id"),
                  attribute(xml, "state").matches("hidden|veryHidden")));
      case "workbookPr" -> from1904 |= attribute(xml, "date1904").matches("1|true");
      case "calcPr" -> needsRecalculating = attribute(xml, "fullCalcOnLoad").matches("1|true");
      default -> {}
    }
  }

  private void readText(String element, XMLStreamReader xml) throws XMLStreamException {
    if (element.equals("si")) {
      texts.add(WorksheetCells.richText(xml));
    }
  }

  private void readFormats(String part) throws XMLStreamException {
    Map<String, String> codes = new HashMap<>();
    archive.scan(
        part,
        (element, xml) -> {
          if (element.equals("numFmts")) {
            children(
                xml,
                (unused, code) ->
                    codes.put(attribute(code, "numFmtId"), attribute(code, "formatCode")));
          } else if (element.equals("cellXfs")) {
            children(
                xml,
                (unused, style) -> {
                  String id = attribute(style, "numFmtId");
                  formats.add(
                      new CellFormat(codes.getOrDefault(id, CellFormat.builtIn(id)), from1904));
                });
          }
        });
  }

  String sharedText(int index) {
    return texts.get(index);
  }

  CellFormat format(int style) {
    return style < formats.size() ? formats.get(style) : new CellFormat("", from1904);
  }

  /** Whether its writer left the formulas to be worked out on opening. */
  boolean needsRecalculating() {
    return needsRecalculating;
  }
}
