package oddsmith.engine.program;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of a run besides its figures, as it was written. It is compiled for each program,
 * since params, keys and members can differ between them.
 *
 * @param measures those that results list
 * @param unlisted those that a check or view reads. One that a program can't answer is passed over
 * @param where which trials to keep
 * @param by the figure to split them by
 */
public record QueryText(
    List<String> measures, List<String> unlisted, @Nullable String where, @Nullable String by)
    implements Serializable {
  public static final QueryText NONE = new QueryText(List.of(), List.of(), null, null);

  public QueryText measuring(List<String> more) {
    return new QueryText(joined(measures, more), unlisted, where, by);
  }

  public QueryText needing(List<String> more) {
    return new QueryText(measures, joined(unlisted, more), where, by);
  }

  /** Keeps only the trials that meet this condition too. */
  public QueryText keeping(String condition) {
    return new QueryText(
        measures,
        unlisted,
        where == null ? condition : "(" + where + ") and (" + condition + ")",
        by);
  }

  public QueryText splitBy(@Nullable String figure) {
    return new QueryText(measures, unlisted, where, figure);
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
