package oddsmith.importer.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.pack.MemberNames;
import oddsmith.engine.resolve.Builtins;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.types.Type;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.DataSheet;
import org.jspecify.annotations.Nullable;

/** Writes the declarations that read a spreadsheet, by what each of its columns holds. */
public final class DataDeclarations {
  private static final Pattern NAMES = Pattern.compile("(?i)(?:.* )?(?:name|unit|card|title)");
  private static final Pattern PRICE = Pattern.compile("(?i).*\\b(?:costs?|points|pts|price)\\b.*");
  private static final Pattern COPIES = Pattern.compile("(?i)copies|count|quantity|qty\\.?");
  private static final Pattern PROSE = Pattern.compile("(?i)notes?|comments?|description|text");
  private static final Pattern SAVE = Pattern.compile("(?i).*\\b(?:save|sv)\\b.*");
  private static final int NO_SAVE = 7;
  private static final int LONGEST_LABEL = 40;

  private final String from;
  private final String type;
  private final Set<String> taken = new HashSet<>(Builtins.NAMES);
  private final List<String> enums = new ArrayList<>();
  private final List<String> fields = new ArrayList<>();
  private final List<String> others = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final NamedRows table;

  /**
   * Reads a file that errors know by one name.
   *
   * @param path how the rules will name it
   */
  public DataDeclarations(byte[] bytes, String name, String path, @Nullable String sheet) {
    table =
        new Spreadsheet(bytes, name)
            .table(
                sheet,
                text -> text.matches("\\D*\\p{L}\\D*") && CellText.truth(text).isEmpty(),
                "`--sheet NAME`");
    String tab = sheet == null ? "" : " sheet " + quoted(sheet);
    from = "from " + quoted(path) + tab;
    List<SheetColumn> columns =
        table.columns().stream()
            .map(SheetColumn.class::cast)
            .filter(column -> !column.heading().isEmpty() && !filled(column).isEmpty())
            .toList();
    SheetColumn names =
        columns.stream()
            .filter(column -> filled(column).stream().anyMatch(Cell::isWords))
            .max(
                Comparator.comparing((SheetColumn one) -> NAMES.matcher(one.heading()).matches())
                    .thenComparing(DataDeclarations::different))
            .orElseThrow(
                () ->
                    new DiagnosticException(
                        table.headings(), "`" + name + "` has no column of names under a heading"));
    String stem = sheet != null ? sheet : path.replaceAll(".*/|\\.\\w*$", "");
    type =
        typeName(
            names.heading().equalsIgnoreCase("name")
                ? stem.replaceFirst("(?i)(?<=[^s]{3})s$", "")
                : names.heading().replaceFirst("(?i) name$", ""));
    enums.add("enum " + type + " " + source(names));
    columns.stream().filter(column -> !column.equals(names)).forEach(this::declare);
    if (!fields.isEmpty()) {
      String record = typeName("stats");
      others.add(0, "table %s -> %s %s".formatted(callable("stats"), record, from));
      others.add(
          0,
          fields.stream()
              .collect(Collectors.joining("\n  ", "record " + record + " {\n  ", "\n}")));
    }
  }

  public List<String> lines() {
    return Stream.concat(enums.stream(), others.stream()).flatMap(String::lines).toList();
  }

  /** What the designer should look at. */
  public List<String> notes() {
    return notes;
  }

  private void declare(SheetColumn column) {
    String heading = column.heading();
    List<Cell> filled = filled(column);
    boolean blanks = filled.size() < table.height();
    int blank = isSave(column) ? NO_SAVE : 0;
    String read = source(column) + (blanks ? " else " + blank : "");
    OptionalInt times = column.isAll(Type.INT, 1) ? OptionalInt.of(1) : column.wholeTimes();
    if (times.isPresent()) {
      number(column, times.getAsInt(), read, blanks ? " = " + blank : "");
    } else if (filled.stream().anyMatch(cell -> CellText.dice(cell.text()).isPresent())
        && filled.stream().allMatch(DataDeclarations::isRoll)) {
      others.add("table " + callable(heading) + " -> int " + read);
    } else {
      words(column);
      return;
    }
    if (blanks) {
      notes.add(
          "a blank or a dash under `"
              + heading
              + "` is read as "
              + blank
              + ": change that if it is wrong");
    }
  }

  /** Where a cell is a roll of a d6 to reach, a dash is one that can't be reached. */
  private static boolean isSave(SheetColumn column) {
    String form = SAVE.matcher(column.heading()).matches() ? "[1-6]\\+*" : "[1-6]\\++";
    return filled(column).stream().allMatch(cell -> cell.text().matches(form));
  }

  private static boolean isRoll(Cell cell) {
    return CellText.dice(cell.text())
        .map(dice -> dice.matches("\\d*d\\d+(?: *[-+*] *(?:\\d*d)?\\d+)*"))
        .orElse(cell.text().matches("\\d+\"?"));
  }

  private void number(SheetColumn column, int times, String read, String start) {
    String heading = column.heading();
    String scaled = read + (times == 1 ? "" : " times " + times);
    if (times > 1) {
      notes.add("`%s` has fractions, so the rules count it times %s".formatted(heading, times));
    }
    if (COPIES.matcher(heading).matches() && times == 1) {
      others.add("state " + fresh("deck") + " of " + type + " " + read);
    } else if (PRICE.matcher(heading).matches()) {
      int[] prices =
          IntStream.range(0, table.height())
              .map(row -> column.read(row, Type.INT, times).orElse(0))
              .sorted()
              .toArray();
      long most = Math.min(Integer.MAX_VALUE, Math.max(10, 2L * prices[prices.length - 1]));
      others.add(
          "param %s: int[%s] %s in %s..%s"
              .formatted(fresh(nameOf(heading)), type, scaled, Math.min(1, prices[0]), most));
    } else if (times > 1) {
      others.add("table " + callable(heading) + " -> int " + scaled);
    } else {
      field(column, "int", start, read);
    }
  }

  private void words(SheetColumn column) {
    String heading = column.heading();
    List<Cell> filled = filled(column);
    boolean labels =
        filled.stream().allMatch(cell -> cell.isWords() && cell.text().length() <= LONGEST_LABEL)
            && !PROSE.matcher(heading).matches()
            && different(column)
                == filled.stream().map(cell -> MemberNames.of(cell.text(), "")).distinct().count();
    if (column.isAll(Type.BOOL, 1)) {
      field(column, "bool", "", source(column));
    } else if (labels && filled.stream().anyMatch(cell -> cell.text().matches(".*[,;].*"))) {
      notes.add(
          "`" + heading + "` is left out: declare an enum of its words, and read it as a list");
    } else if (labels) {
      String kind = typeName(heading);
      enums.add("enum " + kind + " " + source(column) + " distinct");
      // A blank has no member of its own, so it is an empty list.
      field(column, kind + (filled.size() < table.height() ? "[up to 1]" : ""), "", source(column));
    } else {
      List<String> odd =
          filled.stream()
              .filter(cell -> CellText.marked(cell.text()).isEmpty())
              .map(cell -> "`" + Cell.brief(cell.text()) + "` in row " + cell.span().line())
              .limit(2)
              .toList();
      notes.add(
          "`%s` is left out, since it isn't all numbers, dice or labels%s"
              .formatted(heading, odd.isEmpty() ? "" : ": it has " + Spelling.list(odd, "and")));
    }
  }

  /** A heading that no field's name would find gets a table to itself. */
  private void field(SheetColumn column, String kind, String start, String read) {
    String name = nameOf(column.heading());
    if (finds(name, column)) {
      fields.add(name + ": " + kind + start);
    } else {
      others.add("table " + callable(column.heading()) + " -> " + kind + " " + read);
    }
  }

  private boolean finds(String name, DataTable.Column column) {
    try {
      return table.find(name).filter(column::equals).isPresent();
    } catch (DiagnosticException twoHeadings) {
      return false;
    }
  }

  private static String nameOf(String heading) {
    String bare = heading.replaceFirst("(?<=\\S) *[(\\[].*", "");
    return MemberNames.of(bare, DataSheet.key(bare).isEmpty() ? "" : "column");
  }

  private String callable(String heading) {
    // Before a bracket, `d` is a die.
    String name = nameOf(heading).replaceFirst("^d$", "column_d");
    return "%s(%s: %s)".formatted(fresh(name), MemberNames.of(type, "the"), type);
  }

  private String typeName(String words) {
    return fresh(
        Stream.of(MemberNames.of(words, "row").split("_"))
            .map(Spelling::inWords)
            .collect(Collectors.joining()));
  }

  private String fresh(String base) {
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private String source(DataTable.Column column) {
    return from + " column " + quoted(column.heading());
  }

  private static List<Cell> filled(SheetColumn column) {
    return column.cells().stream()
        .filter(cell -> !cell.saysNothing() && !cell.text().equalsIgnoreCase("n/a"))
        .toList();
  }

  private static long different(SheetColumn column) {
    return filled(column).stream()
        .map(one -> one.text().toLowerCase(Locale.ROOT))
        .distinct()
        .count();
  }

  private static String quoted(String text) {
    return '"' + text.replaceAll("[\\\\" + Typeset.QUOTES + "]", "\\\\$0") + '"';
  }
}
