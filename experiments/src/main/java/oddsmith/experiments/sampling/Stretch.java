package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.List;
import oddsmith.experiments.store.Wire;

/**
 * What some neighbouring trials gave. It is the one thing that a job takes in, from threads, the
 * store or a cluster alike.
 *
 * @param rows the first arm's trials in order, if the plan lists them
 */
record Stretch(Tallies tallies, List<PlayedTrials> rows) {
  /** Ends the bytes of some rows with their tallies. Rows come first, since they come sooner. */
  static byte[] finish(Wire.Out rows, Tallies tallies) {
    tallies.write(rows.number(0));
    return rows.bytes();
  }

  static void write(PlayedTrials block, Wire.Out rows) {
    block.write(rows.number(1));
  }

  static Stretch read(byte[] bytes, TrialPlan plan) {
    Wire.In in = new Wire.In(bytes);
    List<PlayedTrials> rows = new ArrayList<>();
    while (in.number() != 0) {
      rows.add(new PlayedTrials(in, plan.arms().get(0)));
    }
    return new Stretch(Tallies.read(in, plan.arms()), rows);
  }
}
