package oddsmith.experiments.fit;

import java.util.Arrays;

/** One or more games of a group that ended alike, real or simulated. */
final class Observation {
  final int group;

  /** A value for each of the sheet's figures, or {@link JointTable#BLANK}. */
  final int[] values;

  final int count;

  Observation(int group, int[] values, int count) {
    this.group = group;
    this.values = values;
    this.count = count;
  }

  /** Those of these columns that it has a value in. */
  int[] recorded(int[] columns) {
    return Arrays.stream(columns).filter(one -> values[one] != JointTable.BLANK).toArray();
  }
}
