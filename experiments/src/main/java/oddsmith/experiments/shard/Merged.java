package oddsmith.experiments.shard;

import java.nio.file.Path;
import java.util.List;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.sweep.Sweep;

/** The results that a whole set of shards add up to. With no axes they are those of one run. */
public record Merged(Sweep sweep, List<String> caveats, Focus focus) {

  /**
   * Joins shards given in any order, and refuses by name any that is missing, repeated or foreign.
   */
  public static Merged of(List<Path> files) {
    ShardMerger merger = new ShardMerger(ShardFile.read(files.get(0)));
    files.subList(1, files.size()).forEach(file -> merger.add(ShardFile.read(file)));
    return merger.result();
  }
}
