package oddsmith.experiments.shard;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.store.StoredFile;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A {@link Focus} as a shard holds it. */
record StoredFocus(
    List<StoredMeasure> measures,
    List<StoredCheck> checks,
    int otherChecks,
    List<String> overlays) {

  /**
   * A measure of one report.
   *
   * @param counted for a chance, the values that count: of an int, those that this shard saw
   */
  record StoredMeasure(
      String kind,
      String report,
      @JsonSetter(nulls = Nulls.SET) @Nullable String key,
      String written,
      List<Integer> counted) {
    static StoredMeasure of(Measure measure, List<Run> runs) {
      Type type = runs.get(0).reportOf(measure).type();
      IntStream values =
          type.equals(Type.INT)
              ? runs.stream()
                  .flatMap(run -> run.summaries(measure).stream())
                  .flatMapToInt(one -> IntStream.range(0, one.size()).map(one::value))
              : IntStream.rangeClosed(0, TypeCodec.valuesOf(type).high());
      return new StoredMeasure(
          measure.kind().name(),
          measure.report(),
          measure.key(),
          measure.written(),
          measure.kind() == Measure.Kind.CHANCE
              ? values.distinct().sorted().filter(measure.outcomes()).boxed().toList()
              : List.of());
    }

    Measure decode(
        Map<String, Set<Integer>> countedByAll, Map<String, Report> reports, StoredFile file) {
      Measure.Kind which =
          Arrays.stream(Measure.Kind.values())
              .filter(one -> one.name().equals(kind))
              .findFirst()
              .orElseThrow(() -> file.wrong("focus.kind", "a kind of measure"));
      Report read = reports.get(report);
      if (read == null) {
        throw file.wrong("focus.report", "one of the `reports`");
      }
      file.require(
          key == null || key.split("]\\[", -1).length == read.keys().size(),
          "focus.key",
          "a key of its report");
      Set<Integer> values = countedByAll.getOrDefault(written, Set.of());
      return new Measure(
          which,
          report,
          key,
          which == Measure.Kind.CHANCE ? values::contains : value -> true,
          written);
    }
  }

  /** An {@code expect}. Its bounds are fractions, or empty where they are open. */
  record StoredCheck(
      String label, StoredMeasure measure, String low, String high, String written) {}

  static StoredFocus of(Focus focus, List<Run> runs) {
    return new StoredFocus(
        focus.measures().stream().map(one -> StoredMeasure.of(one, runs)).toList(),
        focus.checks().stream()
            .map(
                one ->
                    new StoredCheck(
                        one.label(),
                        StoredMeasure.of(one.measure(), runs),
                        text(one.low()),
                        text(one.high()),
                        one.written()))
            .toList(),
        focus.otherChecks(),
        focus.overlays());
  }

  private static String text(@Nullable BigFraction bound) {
    return bound == null ? "" : Numbers.fraction(bound);
  }

  private static @Nullable BigFraction bound(String text, StoredFile file) {
    if (text.isEmpty()) {
      return null;
    }
    file.require(
        text.matches("-?[0-9]{1,300}(/[1-9][0-9]{0,300})?"),
        "focus.checks",
        "bounded by fractions");
    String[] parts = (text + "/1").split("/", -1);
    return new BigFraction(new BigInteger(parts[0]), new BigInteger(parts[1]));
  }

  /** Adds the values that count for each measure, by its text, to those of the other shards. */
  void addCountedTo(Map<String, Set<Integer>> counted) {
    Stream.concat(measures.stream(), checks.stream().map(StoredCheck::measure))
        .forEach(
            one ->
                counted
                    .computeIfAbsent(one.written(), text -> new HashSet<>())
                    .addAll(one.counted()));
  }

  Focus decode(
      ShardContents contents,
      Map<String, Set<Integer>> counted,
      Map<String, Report> reports,
      StoredFile file) {
    List<Expectation> expectations = new ArrayList<>();
    for (StoredCheck one : checks) {
      file.require(!(one.low() + one.high()).isEmpty(), "focus.checks", "bounded by fractions");
      expectations.add(
          new Expectation(
              one.label(),
              contents.scenario(),
              Settings.NONE,
              one.measure().decode(counted, reports, file),
              bound(one.low(), file),
              bound(one.high(), file),
              one.written(),
              ShardContents.NOWHERE));
    }
    return new Focus(
        measures.stream().map(one -> one.decode(counted, reports, file)).toList(),
        expectations,
        otherChecks,
        !contents.wanted().isEmpty(),
        overlays);
  }
}
