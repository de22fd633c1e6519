package oddsmith.cli.fuzz;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** An xlsx file as its XML parts, so that damage gets past the zip's checksums. */
public final class Workbooks {
  public static final String SHEET = "xl/worksheets/sheet1.xml";

  private Workbooks() {}

  /** A d6 chart of three rows, whose second range has become a date. */
  public static Map<String, String> parts() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "test", "1.0")) {
      Worksheet sheet = book.newWorksheet("Sea");
      List<String> labels = List.of("Result", "Lost at Sea", "Café", "Arrives");
      for (int row = 0; row < labels.size(); row++) {
        sheet.value(row, 1, labels.get(row));
      }
      sheet.value(0, 0, "Roll");
      sheet.value(1, 0, 1);
      sheet.value(2, 0, LocalDate.of(2024, 3, 2));
      sheet.style(2, 0).format("d-mmm").set();
      sheet.value(3, 0, "4-6");
    }
    Map<String, String> parts = new TreeMap<>();
    try (var zip = new ZipArchiveInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      for (ZipArchiveEntry part = zip.getNextEntry(); part != null; part = zip.getNextEntry()) {
        parts.put(part.getName(), new String(zip.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    // These hold the time of day, and are never read.
    parts.keySet().removeIf(name -> name.startsWith("docProps"));
    return parts;
  }

  public static byte[] zipped(Map<String, String> parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        ZipEntry entry = new ZipEntry(part.getKey());
        entry.setTimeLocal(LocalDate.of(2024, 1, 1).atStartOfDay());
        zip.putNextEntry(entry);
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
