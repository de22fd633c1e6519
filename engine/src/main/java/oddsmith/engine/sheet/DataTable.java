package oddsmith.engine.sheet;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;

/** The rows of a spreadsheet, counted from 0, without its titles, blank rows and totals. */
public interface DataTable {
  /** The cells under one heading. */
  interface Column {
    String heading();

    /** What the cell shows; empty for a blank or a dash. */
    String text(int row);

    Span span(int row);

    /** An int, bool or member, or nothing for a blank. A number is multiplied by {@code times}. */
    OptionalInt read(int row, Type type, int times);

    /** Several of those, with commas between them. */
    List<Integer> readList(int row, Type item, int times);

    /** An error that quotes the cell and names its file, row and heading. */
    Diagnostic fault(int row, String what);
  }

  /** A number to put in a cell. */
  record Edit(Column column, int row, BigDecimal number) {}

  /** The row of headings, whose file is the table's. */
  Span headings();

  int height();

  List<Column> columns();

  /** The column with this heading, whatever its case and spacing. Two of them are an error. */
  Optional<Column> find(String heading);

  /** A warning for each row that was left out, but might have been meant as data. */
  List<Diagnostic> doubts();

  /** A hash of the cells, blind to how the file was saved. */
  long fingerprint();

  /** The bytes of the whole file, with these cells changed. */
  byte[] copyWith(List<Edit> edits);

  /** The column that the rules ask for at this place. */
  default Column require(String heading, Span asked) {
    return find(heading).orElseThrow(() -> new DiagnosticException(missing(heading, asked)));
  }

  /** The error for a column that isn't there. */
  default Diagnostic missing(String heading, Span asked) {
    List<String> all = columns().stream().map(Column::heading).filter(h -> !h.isEmpty()).toList();
    return Diagnostic.error(
            asked,
            "`%s` has no column `%s` among its headings, in row %s"
                .formatted(headings().file().name(), heading, headings().line()))
        .see(headings(), "the headings")
        .note("they are " + Spelling.list(all, "and"))
        .suggest(heading, all);
  }
}
