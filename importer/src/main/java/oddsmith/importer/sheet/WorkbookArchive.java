package oddsmith.importer.sheet;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * The XML parts of an xlsx file, and the links between them (ECMA-376, part 2). Elements and
 * attributes go by their local names, which the Strict and Transitional forms share.
 */
record WorkbookArchive(Map<String, byte[]> parts) {
  /** Is shown each element as it starts, and may read on into it. */
  interface Visitor {
    void visit(String element, XMLStreamReader xml) throws XMLStreamException;
  }

  /** A link to a part, whose kind is a word such as {@code styles}. */
  record Link(String id, String kind, String part) {}

  /** Counts what really comes out, since the sizes that a zip file states may be wrong. */
  static WorkbookArchive of(byte[] bytes, String name) {
    Map<String, byte[]> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    int room = Limits.UNPACKED_BYTES;
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        try (InputStream in = zip.getInputStream(entry)) {
          byte[] part = in.readNBytes(room + 1);
          parts.put("/" + entry.getName(), part);
          room -= part.length;
        }
        if (room < 0) {
          throw new DiagnosticException(
              Diagnostic.error(
                      "`%s` unpacks to more than the limit of %s bytes"
                          .formatted(name, Spelling.number(Limits.UNPACKED_BYTES)))
                  .help("copy the chart to a workbook of its own"));
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(name);
    }
    if (parts.containsKey("/mimetype")) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` is an OpenDocument file")
              .help("save it as xlsx or CSV"));
    }
    return new WorkbookArchive(parts);
  }

  static DiagnosticException damaged(String name) {
    return new DiagnosticException(
        Diagnostic.error("`" + name + "` is damaged, or is not an xlsx workbook")
            .help("open it in a spreadsheet, and save it again as xlsx or CSV"));
  }

  int unpackedSize() {
    return parts.values().stream().mapToInt(part -> part.length).sum();
  }

  /** The links of a part, or of the whole file for {@code /}. */
  List<Link> linksOf(String part) throws XMLStreamException {
    int file = part.lastIndexOf('/') + 1;
    List<Link> links = new ArrayList<>();
    scan(
        part.substring(0, file) + "_rels/" + part.substring(file) + ".rels",
        (element, xml) -> {
          String type = attribute(xml, "Type");
          if (!type.isEmpty() && !attribute(xml, "TargetMode").equals("External")) {
            String target = attribute(xml, "Target").replace(" ", "%20");
            links.add(
                new Link(
                    attribute(xml, "Id"),
                    type.substring(type.lastIndexOf('/') + 1),
                    URI.create(part).resolve(target).getPath()));
          }
        });
    return links;
  }

  void scan(String part, Visitor visitor) throws XMLStreamException {
    byte[] bytes = parts.get(part);
    if (bytes == null) {
      throw new XMLStreamException("no part " + part);
    }
    // The JDK's own parser prints some of its errors.
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        visitor.visit(xml.getLocalName(), xml);
      }
    }
  }

  /** Visits the children of the element that has just started, and stops at its end. */
  static void children(XMLStreamReader xml, Visitor visitor) throws XMLStreamException {
    for (int depth = 0; depth >= 0; ) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT && depth++ == 0) {
        visitor.visit(xml.getLocalName(), xml);
      }
      depth -= xml.isEndElement() ? 1 : 0;
    }
  }

  /** Empty if the element has no such attribute. */
  static String attribute(XMLStreamReader xml, String name) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }
}
