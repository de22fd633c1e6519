package oddsmith.experiments.tuning;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import oddsmith.engine.program.Setting;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.SheetRows;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.tuning.TuningProblem.Case;

/** A way, as a copy of the spreadsheet that its knobs are read from. */
public final class TunedSheet {
  private final TuningProblem problem;
  private final Map<String, Expression.FromSheet> params = new LinkedHashMap<>();
  private final DataTable table;

  /** Refuses now, before a long run, what couldn't be written after it. */
  public TunedSheet(TuningProblem problem) {
    this.problem = problem;
    SymbolTable symbols = new SymbolTable(problem.game().book().pack(), new Diagnostics());
    for (Knob knob : problem.knobs()) {
      Symbol symbol = symbols.find(knob.setting().name());
      if (symbol == null
          || !(symbol.declaration() instanceof Declaration.Param param)
          || !(param.value() instanceof Expression.FromSheet from)
          || !(knob.setting().type() instanceof Type.ArrayType array)
          || !array.element().equals(Type.INT)) {
        throw refused("`" + knob.name() + "` isn't a number that is read from a sheet");
      } else if (1_000_000_000_000_000_000L % from.source().times() != 0) {
        throw refused("`" + knob.name() + "` counts in parts that no decimal can show");
      }
      params.put(knob.setting().name(), from);
    }
    List<DataTable> tables = params.values().stream().map(one -> rows(one).table()).toList();
    if (tables.stream().distinct().count() != 1) {
      throw refused("these settings aren't all from one sheet");
    }
    table = tables.get(0);
    List<String> entries = problem.knobs().stream().map(Knob::name).toList();
    copy(
        problem.knobs().stream().map(Knob::setting).distinct().toList(),
        (entry, unused) -> entries.contains(entry));
  }

  /** The name of the original. */
  public String file() {
    return table.headings().file().name();
  }

  /** The bytes of the copy. */
  public byte[] of(Way way) {
    Map<String, Integer> saved = new LinkedHashMap<>();
    params.forEach(
        (name, from) -> {
          List<Name> members = rows(from).members();
          for (int row = 0; row < members.size(); row++) {
            String entry = name + "[" + members.get(row) + "]";
            column(from)
                .read(row, Type.INT, from.source().times())
                .ifPresent(n -> saved.put(entry, n));
          }
        });
    List<String> moved =
        problem.moved(way.levels()).stream().map(knob -> problem.knobs().get(knob).name()).toList();
    return copy(
        settings(way).stream().filter(one -> params.containsKey(one.name())).toList(),
        (entry, number) ->
            saved.containsKey(entry) ? !number.equals(saved.get(entry)) : moved.contains(entry));
  }

  /** The names of what was set for the search, and is no part of the copy. */
  public List<String> leftOut(Way way) {
    return settings(way).stream()
        .filter(one -> one.changed() && !params.containsKey(one.name()))
        .filter(one -> one.kind() == Setting.Kind.PARAM || one.kind() == Setting.Kind.RULING)
        .map(Setting::name)
        .toList();
  }

  private List<Setting> settings(Way way) {
    Map<String, Setting> all = new LinkedHashMap<>();
    problem.cases().stream()
        .filter(Case::movable)
        .flatMap(one -> problem.tuned(one, way.levels()).program().settings().stream())
        .forEach(one -> all.putIfAbsent(one.name(), one));
    return List.copyOf(all.values());
  }

  private byte[] copy(List<Setting> settings, BiPredicate<String, Integer> isWritten) {
    List<DataTable.Edit> edits = new ArrayList<>();
    for (Setting setting : settings) {
      Expression.FromSheet from = Objects.requireNonNull(params.get(setting.name()));
      List<String> rows = rows(from).members().stream().map(Name::text).toList();
      List<String> members =
          Objects.requireNonNull(((Type.ArrayType) setting.type()).index()).names();
      List<Datum> values = setting.value().parts();
      for (int place = 0; place < members.size(); place++) {
        String entry = setting.name() + "[" + members.get(place) + "]";
        int number = values.get(place).scalar();
        if (isWritten.test(entry, number)) {
          int row = rows.indexOf(members.get(place));
          if (row < 0) {
            throw refused("`" + file() + "` has no row for `" + entry + "`");
          }
          BigDecimal times = BigDecimal.valueOf(from.source().times());
          edits.add(
              new DataTable.Edit(column(from), row, BigDecimal.valueOf(number).divide(times)));
        }
      }
    }
    return table.copyWith(edits);
  }

  private static SheetRows rows(Expression.FromSheet from) {
    return Objects.requireNonNull(from.rows());
  }

  private static DataTable.Column column(Expression.FromSheet from) {
    return Objects.requireNonNull(rows(from).column());
  }

  private static DiagnosticException refused(String why) {
    return new DiagnosticException(
        Diagnostic.error(why + ", so a copy of the sheet can't hold the result")
            .help("save it as an overlay, in a `.rules` file"));
  }
}
