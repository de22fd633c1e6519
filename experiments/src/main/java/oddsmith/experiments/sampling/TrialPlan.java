package oddsmith.experiments.sampling;

import java.util.List;
import oddsmith.engine.Sha256;
import oddsmith.engine.library.Library;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.experiments.store.BuildDigest;

/**
 * All that decides what a range of trials gives, whoever plays it.
 *
 * @param tallied whether figures are counted, or only trials
 * @param listed whether the first arm's trials are wanted one by one
 */
record TrialPlan(List<Arm> arms, long seed, boolean tallied, boolean listed) {
  /** The same plan, with other things kept of its trials. */
  TrialPlan keeping(boolean tallies, boolean rows) {
    return new TrialPlan(arms, seed, tallies, rows);
  }

  /** Settings and data files count through the programs, into which they are folded. */
  String digest() {
    Sha256 hash = new Sha256().add("trials").add(seed).add((tallied ? 1 : 0) + (listed ? 2 : 0));
    for (Arm arm : arms) {
      hash.add(ProgramDigest.of(arm.program())).add(ProgramDigest.of(arm.query()));
      for (Library library : arm.setup().game().book().pack().libraries().values()) {
        hash.add(BuildDigest.ofLibrary(library.getClass()));
      }
    }
    return hash.hex();
  }
}
