package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;

/** Lists all that coverage speaks of, whether or not the scenario reaches it. */
final class ProbeListing {
  private final Map<Probes.Site, String> reports;
  private final Set<String> played;
  private final Set<String> consulted;
  private final Map<String, Chart> charts = new HashMap<>();
  private final List<ProbedProgram.Probe> probes = new ArrayList<>();

  private ProbeListing(LoweringPass pass, Program program, List<Chart> printed) {
    reports = pass.probes().within(program.entry());
    played = pass.rules().played();
    consulted = pass.rules().consulted();
    printed.forEach(chart -> charts.put(chart.name(), chart));
    charts.putAll(pass.charts());
  }

  /** Takes the pass that lowered the program, and the charts that it may not have met. */
  static ProbedProgram of(LoweringPass pass, Program program, List<Chart> charts) {
    ProbeListing listing = new ProbeListing(pass, program, charts);
    pass.symbols().all().stream().filter(listing::matters).forEach(listing::add);
    return new ProbedProgram(program, List.copyOf(listing.probes));
  }

  /** What a pack leaves unused of a library is no finding about the game. */
  private boolean matters(Symbol symbol) {
    return symbol.isCallable()
        && (symbol.isOwn() || played.contains(symbol.name()) || consulted.contains(symbol.name()));
  }

  private void add(Symbol symbol) {
    Chart chart = charts.get(symbol.name());
    add(symbol, "", chart == null ? "" : chart.title(), symbol.span());
    if (chart != null) {
      chart.rows().forEach(row -> add(symbol, row.head(), row.label(), row.span()));
    } else if (symbol.declaration() instanceof Declaration.Table table) {
      table.rows().forEach(row -> add(symbol, row.span().text(), row.label(), row.span()));
    } else if (symbol.declaration() instanceof Declaration.Modifiers modifiers) {
      modifiers
          .lines()
          .forEach(line -> add(symbol, line.amount().span().text(), line.label(), line.span()));
    }
  }

  private void add(Symbol symbol, String row, String label, Span span) {
    String name = symbol.name();
    probes.add(
        new ProbedProgram.Probe(
            symbol.declaration().keyword(),
            name,
            row.replaceAll("\\s+", " "),
            label,
            span,
            reports.get(new Probes.Site(name, span)),
            consulted.contains(name)));
  }
}
