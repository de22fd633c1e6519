package oddsmith.engine.pack;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;

/** Reads the column that names a sheet's rows. */
record SheetMembers(DataTable table, Diagnostics diagnostics) {
  private static final int ROWS_SAMPLED = 50;

  /** A new member for each row, or with {@code distinct} for each different label. */
  List<Declaration.Member> declared(DataTable.Column column, String owner, boolean distinct) {
    List<Declaration.Member> members = new ArrayList<>();
    Map<String, Integer> rowOf = new HashMap<>();
    Set<String> told = new HashSet<>();
    for (int row = 0; row < table.height(); row++) {
      String label = column.text(row);
      if (label.isEmpty()) {
        if (!distinct) {
          diagnostics.add(unnamed(column, row));
        }
        continue;
      }
      String name = MemberNames.of(label, owner);
      Integer earlier = rowOf.putIfAbsent(name, row);
      if (earlier == null) {
        members.add(new Declaration.Member(new Name(name, column.span(row)), label));
      } else if (!column.text(earlier).equalsIgnoreCase(label)) {
        diagnostics.add(
            column
                .fault(row, "gives the name `" + name + "`, as `" + column.text(earlier) + "` does")
                .see(column.span(earlier), "the other is here")
                .help("make their letters or digits differ"));
      } else if (!distinct && told.add(name)) {
        diagnostics.add(
            repeated(column, row, earlier)
                .help("if rows share it, as units share a faction, add `distinct` to the enum"));
      }
    }
    return members;
  }

  /** The first of these columns that names any member, or else the one that names the most. */
  DataTable.Column naming(MemberLabels members, List<String> likely, Span asked) {
    return likely.stream()
        .flatMap(heading -> table.find(heading).stream())
        .filter(column -> named(column, members) > 0)
        .findFirst()
        .or(
            () ->
                table.columns().stream()
                    .max(Comparator.comparingLong(column -> named(column, members)))
                    .filter(column -> named(column, members) > 0))
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            asked,
                            "no column of `%s` names the members of `%s`"
                                .formatted(table.headings().file().name(), members.type().name()))
                        .see(table.headings(), "the headings")));
  }

  private long named(DataTable.Column column, MemberLabels members) {
    return IntStream.range(0, Math.min(ROWS_SAMPLED, table.height()))
        .flatMap(row -> members.find(column.text(row)).stream())
        .distinct()
        .count();
  }

  /** The member that each row is about. */
  List<Name> named(DataTable.Column column, MemberLabels members, boolean mayRepeat) {
    List<Name> names = new ArrayList<>();
    Map<Integer, Integer> rowOf = new HashMap<>();
    for (int row = 0; row < table.height(); row++) {
      String label = column.text(row);
      OptionalInt member = members.find(label);
      if (member.isEmpty()) {
        diagnostics.add(
            label.isEmpty()
                ? unnamed(column, row)
                : column
                    .fault(row, "is not a member of `" + members.type().name() + "`")
                    .suggestOrList(label, members.labels()));
        continue;
      }
      Integer earlier = rowOf.putIfAbsent(member.getAsInt(), row);
      if (earlier != null && !mayRepeat) {
        diagnostics.add(repeated(column, row, earlier));
      }
      names.add(new Name(members.type().members().get(member.getAsInt()).name(), column.span(row)));
    }
    return names;
  }

  private static Diagnostic unnamed(DataTable.Column column, int row) {
    return column.fault(row, "leaves the row with no name").help("name the row, or delete it");
  }

  private static Diagnostic repeated(DataTable.Column column, int row, int earlier) {
    return column
        .fault(row, "repeats row " + column.span(earlier).line())
        .see(column.span(earlier), "first here");
  }
}
