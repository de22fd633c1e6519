package oddsmith.engine.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.source.Span;

/**
 * Instruments a program for coverage. Each probe is a hidden total, so both evaluators count it,
 * and no optimisation can lose it. It rolls nothing, so the trials are the same.
 */
final class Probes {
  /** A rule, by its name's span, or one of its rows or lines. */
  record Site(String rule, Span span) {}

  private final ReportLowerer reports;
  private final BuildContext build;
  private final Map<Site, String> names = new HashMap<>();
  private boolean wanted;

  Probes(ReportLowerer reports, BuildContext build) {
    this.reports = reports;
    this.build = build;
  }

  /** To be called before anything is lowered. */
  void want() {
    wanted = true;
  }

  boolean areWanted() {
    return wanted;
  }

  void count(Site site, IrBuilder code) {
    if (wanted) {
      String name = names.computeIfAbsent(site, unused -> ProbedProgram.PREFIX + names.size());
      reports.addOne(name, site.span(), code, build);
    }
  }

  /** The report of each site that is still in the program, once its dead branches are gone. */
  Map<Site, String> within(Routine entry) {
    Set<String> counted = new HashSet<>();
    for (Routine routine : ControlFlow.reachableFrom(entry)) {
      Walk.statements(
          routine.body(),
          statement -> {
            if (statement instanceof Stmt.Store store) {
              counted.add(store.target().storage().name());
            }
          });
    }
    Map<Site, String> live = new HashMap<>(names);
    live.values().retainAll(counted);
    return live;
  }
}
