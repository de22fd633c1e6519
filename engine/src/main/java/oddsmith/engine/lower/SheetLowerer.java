package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.lower.chart.FileResults;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.SheetRows;
import oddsmith.engine.syntax.SheetSource;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers the cells of a spreadsheet: to a row of a table, to an array, or to a deck. */
final class SheetLowerer extends NodeLowerer {
  private final SheetSource source;
  private final SheetRows sheet;

  private SheetLowerer(RoutineContext routine, SheetSource source, @Nullable SheetRows sheet) {
    super(routine);
    this.source = source;
    this.sheet = Objects.requireNonNull(sheet);
  }

  static Value row(RoutineContext routine, Expression.SheetRow row, @Nullable Type type) {
    return new SheetLowerer(routine, row.source(), row.rows())
        .row(row.index(), Objects.requireNonNull(type), row.span());
  }

  static Value whole(RoutineContext routine, Expression.FromSheet from, @Nullable Type type) {
    SheetLowerer lowerer = new SheetLowerer(routine, from.source(), from.rows());
    Datum value;
    if (from.cards() != null) {
      value = lowerer.deck(routine.type(from.cards()), null);
    } else if (type instanceof Type.ListType list) {
      value = lowerer.deck(list.element(), list);
    } else {
      value = lowerer.array((Type.ArrayType) Objects.requireNonNull(type));
    }
    return routine.build().valueOf(value, from.span());
  }

  /** Names the cell that lies outside a param's range. */
  static void requireInRange(Expression.FromSheet from, Datum value, Range range) {
    SheetRows sheet = Objects.requireNonNull(from.rows());
    DataTable.Column column = sheet.column();
    if (column == null
        || !(value.type() instanceof Type.ArrayType array && array.element().equals(Type.INT))) {
      return;
    }
    int times = from.source().times();
    for (int row = 0; row < sheet.members().size(); row++) {
      int number = column.read(row, Type.INT, times).orElse(range.low());
      if (!range.contains(number)) {
        String scaled = times == 1 ? "" : "counts as " + number + ", which ";
        throw new DiagnosticException(
            column
                .fault(row, scaled + "is outside the range " + range.low() + ".." + range.high())
                .see(from.span(), "read here"));
      }
    }
  }

  private Value row(int row, Type type, Span span) {
    DataTable.Column column = sheet.column();
    Optional<String> dice =
        column != null && type.equals(Type.INT)
            ? CellText.dice(column.text(row))
            : Optional.empty();
    if (column == null || dice.isEmpty()) {
      return build.valueOf(value(row, type), span);
    }
    try {
      Expression roll = FileResults.expression(column.text(row), dice.get(), column.span(row));
      Expression times = new Expression.Literal(source.times(), span);
      return routine.value(
          source.times() == 1 ? roll : new Expression.Infix("*", roll, times, span), type);
    } catch (DiagnosticException failure) {
      throw new DiagnosticException(
          column.fault(row, "can't be rolled").note(failure.diagnostics().get(0).message()));
    }
  }

  private Datum array(Type.ArrayType type) {
    List<String> members = Objects.requireNonNull(type.index()).names();
    Map<String, Integer> rowOf = new HashMap<>();
    sheet.members().forEach(member -> rowOf.put(member.text(), rowOf.size()));
    int size = type.element().size();
    int[] cells = new int[type.size()];
    List<String> missing = new ArrayList<>();
    int errors = diagnostics.errorsMet();
    for (int place = 0; place < members.size(); place++) {
      Integer row = rowOf.get(members.get(place));
      if (row == null && source.otherwise() == null) {
        missing.add("`" + members.get(place) + "`");
      } else {
        build
            .attemptValue(
                () -> row == null ? otherwise(type.element()) : value(row, type.element()))
            .ifPresent(new Slot(cells, place * size)::put);
      }
    }
    if (!missing.isEmpty()) {
      throw new DiagnosticException(
          source.span(),
          "`" + source.file() + "` has no row for " + Spelling.list(missing, "or"),
          "add to the sheet, or give a value for what it lacks, as in `else 10`");
    } else if (diagnostics.errorsMet() > errors) {
      throw new AlreadyReported();
    }
    return new Datum(type, cells);
  }

  /** A place among the cells of a larger value. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Slot(int[] cells, int offset) {
    void put(Datum part) {
      System.arraycopy(part.cells(), 0, cells, offset, part.type().size());
    }
  }

  /** With no list declared, it has room for just its own cards. */
  private Datum deck(Type card, Type.@Nullable ListType declared) {
    if (!(card instanceof Type.EnumType kinds)) {
      throw new DiagnosticException(source.span(), "a deck from a sheet holds an enum's members");
    }
    DataTable.Column counts = Objects.requireNonNull(sheet.column());
    List<Integer> cards = new ArrayList<>();
    for (int row = 0; row < sheet.members().size(); row++) {
      Name name = sheet.members().get(row);
      int count = value(row, Type.INT).scalar();
      int member = kinds.indexOf(name.text());
      if (count < 0 || member < 0) {
        throw new DiagnosticException(
            counts.fault(row, count < 0 ? "is fewer than none" : "counts no card of this deck"));
      }
      Types.requireFits((long) cards.size() + count, counts.span(row));
      for (int copy = 0; copy < count; copy++) {
        cards.add(member);
      }
    }
    Type.ListType type =
        declared != null ? declared : new Type.ListType(card, Math.max(1, cards.size()));
    if (cards.size() > type.capacity()) {
      throw new DiagnosticException(
          source.span(),
          "`%s` has %s, which don't fit `%s`"
              .formatted(source.file(), Spelling.counted(cards.size(), "card"), type.written()),
          "make the list larger");
    }
    return list(type, cards);
  }

  private static Datum list(Type.ListType type, List<Integer> items) {
    int[] cells = new int[type.size()];
    cells[0] = items.size();
    for (int i = 0; i < items.size(); i++) {
      cells[1 + i] = items.get(i);
    }
    return new Datum(type, cells);
  }

  private Datum value(int row, Type type) {
    DataTable.Column column = sheet.column();
    if (column == null) {
      return record(row, type);
    }
    Optional<Datum> value = cell(column, row, type);
    if (value.isEmpty() && source.otherwise() == null && type.equals(Type.INT)) {
      throw new DiagnosticException(
          column
              .fault(row, "gives no number")
              .see(source.span(), "read here")
              .help("fill it in, or say what a blank is worth after the column, as in `else 0`"));
    }
    return value.orElseGet(() -> otherwise(type));
  }

  private Datum otherwise(Type type) {
    return source.otherwise() == null
        ? Datum.initial(type)
        : routine.constant(source.otherwise(), type, "what follows `else`");
  }

  private Datum record(int row, Type type) {
    if (!(type instanceof Type.RecordType record)) {
      throw unreadable(type);
    } else if (source.times() != 1) {
      throw new DiagnosticException(
          source.span(),
          "`times` is for one column, and a record has several",
          "read that column with a param or a table of its own");
    }
    build.budget().cells(record.size());
    int[] cells = new int[record.size()];
    for (Type.Field field : record.fields()) {
      Optional<DataTable.Column> column = sheet.table().find(field.name());
      Slot slot = new Slot(cells, field.offset());
      slot.put(field.initial());
      if (column.isPresent()) {
        build.attempt(() -> cell(column.get(), row, field.type()).ifPresent(slot::put));
      } else if (row == 0) {
        missing(record, field).ifPresent(diagnostics::add);
      }
    }
    return new Datum(record, cells);
  }

  /** A field that an overlay adds needs no column, since the sheet was written without it. */
  private Optional<Diagnostic> missing(Type.RecordType record, Type.Field field) {
    Symbol symbol = Objects.requireNonNull(names.find(record.name()));
    return ((Declaration.Struct) symbol.declaration())
        .fields().stream()
            .map(Declaration.Parameter::name)
            .filter(name -> name.text().equals(field.name()))
            .filter(name -> name.span().file().equals(symbol.span().file()))
            .findFirst()
            .map(name -> sheet.table().missing(name.text(), name.span()));
  }

  private Optional<Datum> cell(DataTable.Column column, int row, Type type) {
    if (type.isScalar()) {
      OptionalInt value = column.read(row, type, source.times());
      return value.isPresent() ? Optional.of(new Datum(type, value.getAsInt())) : Optional.empty();
    } else if (!(type instanceof Type.ListType list && list.element().isScalar())) {
      throw unreadable(type);
    } else {
      List<Integer> items = column.readList(row, list.element(), source.times());
      if (items.size() > list.capacity()) {
        throw new DiagnosticException(column.fault(row, "doesn't fit `" + list.written() + "`"));
      }
      return items.isEmpty() ? Optional.empty() : Optional.of(list(list, items));
    }
  }

  private DiagnosticException unreadable(Type type) {
    return new DiagnosticException(
        source.span(),
        "a cell can't hold `" + type.written() + "`",
        "it holds a number, yes or no, an enum's member, or a list of one of those");
  }
}
