package oddsmith.engine.pack;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.sheet.DataReader;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.SheetRows;
import oddsmith.engine.syntax.SheetSource;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.syntax.TypeName;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives each declaration that names a spreadsheet its rows. It waits until a whole layer is parsed,
 * since a record's fields tell which row holds the headings. Cells stay text until they are
 * lowered.
 */
final class SheetBinder {
  private static final List<String> COUNTS = List.of("copies", "count", "quantity", "qty");

  private final Diagnostics diagnostics;
  private final Map<SheetSource, DataReader.DataFile> opened = new HashMap<>();

  /** Each declaration by its qualified name, with whatever changes or extends it. */
  private final Map<String, List<Declaration>> declared = new HashMap<>();

  private long fingerprint;

  SheetBinder(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  static @Nullable SheetSource sourceOf(Declaration declaration) {
    if (declaration instanceof Declaration.Enumeration members) {
      return members.source();
    } else if (declaration instanceof Declaration.Table table) {
      return table.source();
    }
    Expression value =
        declaration instanceof Declaration.Param param
            ? param.value()
            : declaration instanceof Declaration.Variable variable ? variable.value() : null;
    return value instanceof Expression.FromSheet from ? from.source() : null;
  }

  void add(SheetSource source, DataReader.DataFile file) {
    opened.put(source, file);
  }

  /** Enums come first, since the others find their rows by its members. */
  List<ParsedFile> bound(List<ParsedPack.Layer> earlier, List<ParsedFile> files) {
    if (opened.isEmpty()) {
      return files;
    }
    // A record that couldn't be parsed would only make for more errors.
    diagnostics.throwIfAnyErrors();
    List<ParsedFile> withEnums = pass(files, true);
    earlier.forEach(layer -> index(layer.library(), layer.files()));
    index("", withEnums);
    return pass(withEnums, false);
  }

  private void index(String library, List<ParsedFile> files) {
    String prefix = library.isEmpty() ? "" : library + ".";
    files.stream()
        .flatMap(file -> file.declarations().stream())
        .forEach(
            one ->
                declared
                    .computeIfAbsent(prefix + one.name(), unused -> new ArrayList<>())
                    .add(one.inner()));
  }

  private List<ParsedFile> pass(List<ParsedFile> files, boolean enums) {
    List<ParsedFile> all = new ArrayList<>();
    for (ParsedFile file : files) {
      fingerprint = file.fingerprint();
      List<Declaration> declarations = new ArrayList<>(file.declarations());
      declarations.replaceAll(
          one -> (one.inner() instanceof Declaration.Enumeration) == enums ? bound(one) : one);
      all.add(file.filled(declarations, fingerprint));
    }
    diagnostics.throwIfAnyErrors();
    return all;
  }

  private Declaration bound(Declaration written) {
    SheetSource source = sourceOf(written.inner());
    try {
      return source == null ? written : written.about(bound(written.inner(), source));
    } catch (DiagnosticException failure) {
      diagnostics.add(failure);
      return written;
    }
  }

  private Declaration bound(Declaration declaration, SheetSource source) {
    Name name = declaration.name();
    if (declaration instanceof Declaration.Table table) {
      return table(table, source);
    } else if (declaration instanceof Declaration.Param param) {
      Expression value = value(name, param.type(), param.value());
      return new Declaration.Param(
          name, param.type(), value, param.range(), param.leeway(), param.text(), param.assumed());
    } else if (declaration instanceof Declaration.Variable variable) {
      Expression value = value(name, variable.type(), variable.value());
      return new Declaration.Variable(variable.keyword(), name, variable.type(), value);
    }
    List<String> headings = headings(source.column(), List.of(name.text(), "name"));
    DataTable table = open(source, headings);
    DataTable.Column column = column(table, source, headings, name);
    return new Declaration.Enumeration(
        name,
        new SheetMembers(table, diagnostics).declared(column, name.text(), source.distinct()),
        source);
  }

  private Declaration table(Declaration.Table table, SheetSource source) {
    // An extension may leave its parameter and its type to the original.
    Declaration.Table typed =
        Stream.concat(Stream.of(table), all(table.name().text(), Declaration.Table.class))
            .filter(one -> one.parameters().size() == 1 && one.result() != null)
            .findFirst()
            .orElseThrow(
                () ->
                    new DiagnosticException(
                        table.name().span(),
                        "a table from a sheet takes one enum, and must say what it gives",
                        "write `table " + table.name() + "(unit: Unit) -> Stats from ...`, say"));
    TypeName result = Objects.requireNonNull(typed.result());
    SheetRows sheet =
        rows(source, table.name(), typed.parameters().get(0).type().base(), result.base());
    List<Row> rows = new ArrayList<>();
    for (Name member : sheet.members()) {
      Span span = member.span();
      Expression key = new Expression.Identifier(member.text(), span);
      Expression value = new Expression.SheetRow(source, sheet, rows.size(), span);
      rows.add(row(List.of(new Row.Head(key, key, true, span)), value));
    }
    if (source.otherwise() != null) {
      rows.add(row(List.of(), source.otherwise()));
    }
    return new Declaration.Table(table.name(), table.parameters(), table.result(), rows, source);
  }

  private static Row row(List<Row.Head> heads, Expression value) {
    Span span = value.span();
    return new Row(
        heads, "", new StatementBlock(List.of(new Statement.Evaluate(value, span)), span), span);
  }

  private Expression value(Name name, @Nullable TypeName type, @Nullable Expression written) {
    Expression.FromSheet from = (Expression.FromSheet) Objects.requireNonNull(written);
    TypeName shape = Objects.requireNonNull(from.cards() != null ? from.cards() : type);
    SheetRows rows;
    if (from.cards() != null || (shape.sizes().size() == 1 && shape.sizes().get(0).upTo())) {
      rows = rows(from.source(), name, shape.base(), null);
    } else if (!shape.sizes().isEmpty() && !shape.sizes().get(0).upTo()) {
      Span index = shape.sizes().get(0).length().span();
      rows = rows(from.source(), name, new Name(index.text(), index), shape.base());
    } else {
      throw new DiagnosticException(
          shape.span(),
          "a sheet gives a value for each member of an enum, or a deck",
          "write `int[Unit]` or `Card[up to 60]`, say");
    }
    return new Expression.FromSheet(from.source(), from.cards(), rows, from.span());
  }

  /** The rows for an enum's members. With no type for their values, they are a deck's counts. */
  private SheetRows rows(SheetSource source, Name owner, Name key, @Nullable Name values) {
    MemberLabels members = members(key);
    if (values != null
        && !values.text().matches("int|bool")
        && !declared.containsKey(values.text())) {
      throw new DiagnosticException(
          Diagnostic.error(values.span(), "there is no type `" + values + "`")
              .suggest(values.text(), declared.keySet()));
    }
    List<String> fields =
        all(values == null ? "" : values.text(), Declaration.Struct.class)
            .flatMap(struct -> struct.fields().stream())
            .map(field -> field.name().text())
            .toList();
    boolean isRecord = !fields.isEmpty();
    List<String> wanted =
        isRecord
            ? fields
            : headings(source.column(), values == null ? COUNTS : List.of(owner.text()));
    // A record takes many columns, so the one that is named can only be that of the names.
    Name by = source.by() == null && isRecord ? source.column() : source.by();
    List<String> naming = headings(by, namingHeadings(key));
    DataTable table = open(source, Stream.concat(wanted.stream(), naming.stream()).toList());
    DataTable.Column column = isRecord ? null : column(table, source, wanted, owner);
    SheetMembers reader = new SheetMembers(table, diagnostics);
    DataTable.Column names =
        by != null
            ? table.require(by.text(), by.span())
            : reader.naming(members, naming, key.span());
    return new SheetRows(table, reader.named(names, members, values == null), column);
  }

  private List<String> namingHeadings(Name key) {
    Stream<String> own =
        all(key.text(), Declaration.Enumeration.class)
            .map(Declaration.Enumeration::source)
            .filter(Objects::nonNull)
            .map(SheetSource::column)
            .filter(Objects::nonNull)
            .map(Name::text);
    return Stream.of(Stream.of(key.text()), own, Stream.of("name")).flatMap(all -> all).toList();
  }

  private MemberLabels members(Name key) {
    Map<String, Type.Member> members = new LinkedHashMap<>();
    all(key.text(), Declaration.class)
        .flatMap(one -> one.members().stream())
        .forEach(
            one -> {
              String name = one.name().text();
              String label = one.text().isEmpty() ? Spelling.inWords(name) : one.text();
              members.put(name, new Type.Member(name, label, ""));
            });
    if (members.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(key.span(), "there is no enum `" + key + "` to name the sheet's rows")
              .suggest(key.text(), declared.keySet()));
    }
    return new MemberLabels(new Type.EnumType(key.text(), List.copyOf(members.values())));
  }

  private <T> Stream<T> all(String name, Class<T> kind) {
    return declared.getOrDefault(name, List.of()).stream().filter(kind::isInstance).map(kind::cast);
  }

  private DataTable open(SheetSource source, Collection<String> headings) {
    try {
      DataTable table = Objects.requireNonNull(opened.get(source)).table(source.sheet(), headings);
      fingerprint = SplitMix64.fold(fingerprint, table.fingerprint());
      table.doubts().forEach(diagnostics::add);
      return table;
    } catch (DiagnosticException failure) {
      Diagnostic error = failure.diagnostics().get(0);
      throw error.span() == null
          ? new DiagnosticException(error.at(source.file().span()))
          : failure;
    }
  }

  private static List<String> headings(@Nullable Name written, List<String> usual) {
    return written == null ? usual : List.of(written.text());
  }

  private static DataTable.Column column(
      DataTable table, SheetSource source, List<String> headings, Name owner) {
    Optional<DataTable.Column> found =
        headings.stream().flatMap(heading -> table.find(heading).stream()).findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    Name asked = source.column() == null ? owner : source.column();
    Diagnostic error = table.missing(headings.get(0), asked.span());
    Optional<String> own = table.find(owner.text()).map(DataTable.Column::heading);
    throw new DiagnosticException(
        source.column() == null || own.isPresent()
            ? error.help("write `column \"" + own.orElse("HEADING") + "\"` after the file")
            : error);
  }
}
