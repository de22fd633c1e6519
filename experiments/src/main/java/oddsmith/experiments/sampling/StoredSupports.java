package oddsmith.experiments.sampling;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import oddsmith.engine.Sha256;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.experiments.store.ResultStore;
import oddsmith.experiments.store.ResultStore.Part;
import oddsmith.experiments.store.Wire;

/** {@link Supports} by way of the store, since they are much of what a stored case still costs. */
final class StoredSupports {
  private StoredSupports() {}

  static Function<Figure, Support> of(Program program) {
    ResultStore store = ResultStore.current();
    if (!store.isOn()) {
      return Supports.of(program)::of;
    }
    String key = new Sha256().add("supports").add(ProgramDigest.withTraces(program)).hex();
    Optional<byte[]> kept = store.read(key, Part.WHOLE);
    if (kept.isPresent()) {
      return read(new Wire.In(kept.get()), program);
    }
    long started = System.nanoTime();
    Supports found = Supports.of(program);
    store.keep(key, Part.WHOLE, System.nanoTime() - started, () -> bytesOf(found, program));
    return found::of;
  }

  private static byte[] bytesOf(Supports supports, Program program) {
    Wire.Out out = new Wire.Out();
    for (Report report : program.reports()) {
      int[] keys = supports.changesAt(report);
      out.number(keys.length);
      for (int key : keys) {
        Support support = supports.of(new Figure(report, key));
        out.number(key).number(support.low()).number(support.high()).number(support.step());
      }
    }
    return out.bytes();
  }

  private static Function<Figure, Support> read(Wire.In in, Program program) {
    Map<String, NavigableMap<Integer, Support>> byReport = new HashMap<>();
    for (Report report : program.reports()) {
      NavigableMap<Integer, Support> fromKey = new TreeMap<>();
      for (int left = in.integer(); left > 0; left--) {
        fromKey.put(in.integer(), new Support(in.integer(), in.integer(), in.number()));
      }
      byReport.put(report.name(), fromKey);
    }
    return figure ->
        Optional.ofNullable(byReport.get(figure.report().name()))
            .map(fromKey -> fromKey.floorEntry(figure.key()).getValue())
            .orElseGet(() -> Supports.of(program).of(figure));
  }
}
