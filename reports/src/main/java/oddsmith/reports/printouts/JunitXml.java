package oddsmith.reports.printouts;

import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import oddsmith.engine.source.Printable;
import oddsmith.experiments.check.Check;
import oddsmith.experiments.results.CheckResult;
import oddsmith.experiments.results.Verdict;

/** A check as the JUnit XML that CI servers show. An undecided check is a skipped test. */
public final class JunitXml {
  /** What XML can't hold, even escaped, once control codes are gone. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\x{D800}-\\x{DFFF}\\x{FFFE}\\x{FFFF}]");

  private JunitXml() {}

  public static String of(String packName, Check check) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", safe(packName));
      xml.writeAttribute("tests", Integer.toString(check.results().size()));
      xml.writeAttribute("failures", Long.toString(check.count(Verdict.FAIL)));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("skipped", Long.toString(check.count(Verdict.UNDECIDED)));
      for (CheckResult result : check.results()) {
        xml.writeCharacters("\n  ");
        testCase(xml, packName, result);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void testCase(XMLStreamWriter xml, String packName, CheckResult result)
      throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", safe(packName + "." + result.scenario()));
    xml.writeAttribute("name", safe(result.label()));
    if (result.verdict() != Verdict.PASS) {
      xml.writeEmptyElement(result.verdict() == Verdict.FAIL ? "failure" : "skipped");
      xml.writeAttribute("message", safe(CheckPrintout.complaint(result)));
    }
    xml.writeEndElement();
  }

  private static String safe(String text) {
    return FORBIDDEN.matcher(Printable.of(text)).replaceAll("\uFFFD");
  }
}
