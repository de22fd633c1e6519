package oddsmith.reports.charts;

import java.util.List;
import java.util.stream.LongStream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Numbers;

/** The span of an axis, and the round numbers marked along it. */
record Scale(double low, double high, List<Double> ticks, Estimate.Unit unit) {
  /** The least span of round numbers that holds these ends, in about so many steps. */
  static Scale covering(double low, double high, int steps, Estimate.Unit unit) {
    if (high - low <= 1e-9 * Math.abs(high)) {
      double pad = unit == Estimate.Unit.AMOUNT ? Math.max(1, Math.abs(high) / 10) : 0.1;
      boolean chance = unit == Estimate.Unit.CHANCE;
      return covering(
          chance ? Math.max(0, low - pad) : low == 0 ? 0 : low - pad,
          chance ? Math.min(1, high + pad) : high + pad,
          steps,
          unit);
    }
    double step = roundStep(Math.max(high - low, 1e-12) / Math.max(2, steps));
    long first = (long) Math.floor(low / step + 1e-9);
    long last = Math.max(first + 1, (long) Math.ceil(high / step - 1e-9));
    return new Scale(first * step, last * step, multiples(first, last, step), unit);
  }

  /** Exactly this span, marked at whole numbers. */
  static Scale whole(double low, double high, int steps) {
    double step = Math.max(1, roundStep((high - low) / Math.max(2, steps)));
    return new Scale(
        low,
        high,
        multiples((long) Math.ceil(low / step), (long) Math.floor(high / step), step),
        Estimate.Unit.AMOUNT);
  }

  /** A span with no marks. */
  static Scale bare(double low, double high) {
    return new Scale(low, high, List.of(), Estimate.Unit.AMOUNT);
  }

  private static List<Double> multiples(long first, long last, double step) {
    return LongStream.rangeClosed(first, last).mapToObj(n -> n * step).toList();
  }

  private static double roundStep(double least) {
    double power = StrictMath.pow(10, Math.floor(StrictMath.log10(least)));
    double digits = least / power - 1e-9;
    return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
  }

  String label(double tick) {
    if (unit == Estimate.Unit.AMOUNT && tick == Math.rint(tick)) {
      return Spelling.number((long) tick);
    }
    return Numbers.plain(tick, unit).replace(" pts", "");
  }

  List<String> labels() {
    return ticks.stream().map(this::label).toList();
  }

  /** The nearest point of the span, for an interval that has no end. */
  double within(double value) {
    return Math.max(low, Math.min(high, value));
  }

  /** How far along the span a value lies, from 0 to 1. */
  double part(double value) {
    return (within(value) - low) / (high - low);
  }
}
