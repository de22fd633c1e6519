package oddsmith.workbench.display;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.render.html.HtmlRenderer;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** A document as the page shows it. Its text stays text, so the page never parses markup. */
public final class DocumentMessage {
  /** The sections that say what a report rests on, which start shut. */
  private static final Set<String> SMALL_PRINT = Set.of("about", "rulings", "reproducing");

  private static final int MANY_COLUMNS = 8;

  private final List<Exhibit> charts;
  private final int width;
  private final int wholeWidth;

  private DocumentMessage(Document document, int width, int wholeWidth) {
    charts = charts(document);
    this.width = width;
    this.wholeWidth = wholeWidth;
  }

  /** A chart that is alone, or has many columns, is drawn to the whole width. */
  public static Map<String, Object> of(Document document, int width, int wholeWidth) {
    DocumentMessage writer = new DocumentMessage(document, width, wholeWidth);
    Map<String, Object> message = new LinkedHashMap<>();
    // A report's title is only the pack's, which the page has already.
    message.put("title", document.kind().isEmpty() ? Lettering.clean(document.title()) : "");
    message.put("opening", writer.blocks(document.opening()));
    message.put("sections", answerFirst(document).stream().map(writer::section).toList());
    return message;
  }

  /** The sections, with the chart that goes with the answer moved up to stand under it. */
  private static List<Section> answerFirst(Document document) {
    Exhibit lead = document.borrowedExhibit().orElse(null);
    List<Section> sections = new ArrayList<>();
    for (Section section : document.sections()) {
      List<Element> elements = new ArrayList<>(section.elements());
      if (lead != null && sections.isEmpty()) {
        elements.add(Math.min(1, elements.size()), lead);
      } else if (lead != null) {
        elements.remove(lead);
      }
      sections.add(new Section(section.name(), section.title(), elements));
    }
    return sections;
  }

  /** Every chart, in the order that the page numbers them. */
  public static List<Exhibit> charts(Document document) {
    Section opening = new Section("", "", document.opening());
    return Stream.concat(Stream.of(opening), document.sections().stream())
        .flatMap(section -> section.exhibits().stream())
        .toList();
  }

  private Map<String, Object> section(Section section) {
    return Map.of(
        "title", Lettering.clean(section.title()),
        "folded", SMALL_PRINT.contains(section.name()),
        "blocks", blocks(section.elements()));
  }

  private List<Map<String, Object>> blocks(List<Element> elements) {
    boolean alone = elements.stream().filter(Exhibit.class::isInstance).count() == 1;
    return elements.stream().map(element -> block(element, alone)).toList();
  }

  private Map<String, Object> block(Element element, boolean alone) {
    if (element instanceof Element.Paragraph paragraph) {
      return Map.of("kind", "paragraph", "lines", cleaned(paragraph.lines()));
    } else if (element instanceof Element.Bullets bullets) {
      return Map.of(
          "kind",
          "bullets",
          "title",
          Lettering.clean(bullets.title()),
          "items",
          cleaned(bullets.items()));
    } else if (element instanceof Element.Verbatim verbatim) {
      return Map.of("kind", "verbatim", "text", String.join("\n", verbatim.lines()));
    } else if (element instanceof Element.Table table) {
      return table(table);
    } else if (element instanceof Finding finding) {
      return Map.of(
          "kind", "finding",
          "tone", finding.tone().key(),
          "label", finding.tone().label(),
          "headline", Lettering.clean(finding.headline()),
          "detail", HtmlRenderer.unbroken(finding.detail()),
          "chart", place(finding.evidence()));
    }
    Exhibit exhibit = (Exhibit) element;
    boolean whole = alone || exhibit.listing().headings().size() > MANY_COLUMNS;
    return Map.of(
        "kind", "chart",
        "place", place(exhibit),
        "whole", whole,
        "note", (Labels.sentence(exhibit.subtitle()) + " " + exhibit.method()).strip(),
        "chart", ResultsMessage.drawn(exhibit, whole ? wholeWidth : width));
  }

  private static Map<String, Object> table(Element.Table table) {
    TextTable cells = table.cells().cleaned();
    List<Integer> used = cells.columnsInUse();
    return Map.of(
        "kind", "table",
        "title", Lettering.clean(table.title()),
        "lead", Lettering.clean(table.lead()),
        "folded", table.folded(),
        "span", cells.span(),
        "headings", used.stream().map(cells.headings()::get).toList(),
        "numeric", used.stream().map(cells::isNumeric).toList(),
        "rows", cells.rows().stream().map(row -> used.stream().map(row::get).toList()).toList(),
        "remark", cells.remark());
  }

  /** Below zero for a chart that the document doesn't have. */
  private int place(@Nullable Exhibit exhibit) {
    return exhibit == null ? -1 : charts.indexOf(exhibit);
  }

  private static List<String> cleaned(List<String> lines) {
    return lines.stream().map(HtmlRenderer::unbroken).toList();
  }
}
