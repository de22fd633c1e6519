package oddsmith.experiments.store;

import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * Keeps results that took a while, under the digest of all that decides them. Each entry carries a
 * checksum of its name, its contents and the build, so one that is damaged, misplaced or from other
 * code is simply not there. It never throws: any trouble only means doing the work again.
 */
public final class ResultStore {
  public static final ResultStore OFF = new ResultStore(null, "", 0);

  private static final String VARIABLE = "ODDSMITH_CACHE";
  private static final long MOST_BYTES = 1L << 30;
  private static final long WORK_BEFORE_WRITING_NANOS = 1_000_000_000;

  /** An entry must cost this part of that work, and this many nanoseconds for each of its bytes. */
  private static final int SMALLEST_ENTRY_IS_ONE_IN = 200;

  private static final int NANOS_A_BYTE = 30;
  private static final int CHECKSUM_BYTES = 64;
  private static final Pattern PART = Pattern.compile("\\.([0-9]{1,18})-([0-9]{1,18})");

  private static volatile ResultStore current =
      of(System.getenv(), System.getProperty("os.name", ""));

  private final @Nullable CacheFolder folder;
  private final @Nullable String build;
  private final long workBeforeWriting;

  /** Held back until the process has done enough work to be worth a disk. */
  private final List<Runnable> unwritten = new ArrayList<>();

  private long work;

  /** Some of what a key stands for: for trials, a range of them. */
  public record Part(long first, long count) {
    public static final Part WHOLE = new Part(0, 0);
  }

  /** The build is that of this process unless it is given. */
  ResultStore(@Nullable CacheFolder folder, @Nullable String build, long workBeforeWriting) {
    this.folder = folder;
    this.build = build;
    this.workBeforeWriting = workBeforeWriting;
  }

  /** One that keeps all results, however quick. */
  public static ResultStore keepingAllIn(Path folder) {
    return new ResultStore(new CacheFolder(folder, MOST_BYTES), null, 0);
  }

  /** The process's store, which the environment chooses. */
  public static ResultStore current() {
    return current;
  }

  /** Replaces the process's store, as a benchmark or a test must, and gives the one before. */
  public static ResultStore use(ResultStore store) {
    ResultStore before = current;
    current = store;
    return before;
  }

  private static ResultStore of(Map<String, String> environment, String system) {
    try {
      return folderFor(environment, system)
          .map(
              path ->
                  new ResultStore(
                      new CacheFolder(path, MOST_BYTES), null, WORK_BEFORE_WRITING_NANOS))
          .orElse(OFF);
    } catch (InvalidPathException e) {
      return OFF;
    }
  }

  static Optional<Path> folderFor(Map<String, String> environment, String system) {
    String named = environment.getOrDefault(VARIABLE, "").strip();
    if (!named.isEmpty()) {
      return named.equalsIgnoreCase("off") ? Optional.empty() : Optional.of(Path.of(named));
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home", ""));
    String os = system.toLowerCase(Locale.ROOT);
    String chosen =
        environment.getOrDefault(os.startsWith("windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME", "");
    Path caches =
        Path.of(chosen).isAbsolute()
            ? Path.of(chosen)
            : Path.of(home, os.startsWith("mac") ? "Library/Caches" : ".cache");
    return Optional.of(caches.resolve("oddsmith")).filter(Path::isAbsolute);
  }

  public boolean isOn() {
    return folder != null;
  }

  /** The parts that a key seems to have. Any of them may fail to be read. */
  public List<Part> partsOf(String key) {
    List<Part> parts = new ArrayList<>();
    for (String name : folder == null ? List.<String>of() : folder.namesStarting(key)) {
      Matcher part = PART.matcher(name.substring(key.length()));
      if (part.matches()) {
        parts.add(new Part(Long.parseLong(part.group(1)), Long.parseLong(part.group(2))));
      }
    }
    return parts;
  }

  public Optional<byte[]> read(String key, Part part) {
    String name = nameOf(key, part);
    byte[] entry = folder == null ? null : folder.read(name);
    if (folder == null || entry == null) {
      return Optional.empty();
    }
    int split = Math.min(CHECKSUM_BYTES, entry.length);
    byte[] packed = Arrays.copyOfRange(entry, split, entry.length);
    if (!Arrays.equals(Arrays.copyOf(entry, split), checksum(name, packed))) {
      folder.delete(name);
      return Optional.empty();
    }
    return Optional.of(Wire.inflate(packed));
  }

  /** Keeps a result that took this long, if reading it will be much quicker. */
  public void keep(String key, Part part, long nanos, Supplier<byte[]> result) {
    CacheFolder target = folder;
    if (target == null || nanos < workBeforeWriting / SMALLEST_ENTRY_IS_ONE_IN) {
      return;
    }
    byte[] bytes = result.get();
    if (workBeforeWriting > 0 && nanos / NANOS_A_BYTE < bytes.length) {
      return;
    }
    String name = nameOf(key, part);
    due(nanos, () -> target.write(name, entry(name, Wire.deflate(bytes)))).forEach(Runnable::run);
  }

  private synchronized List<Runnable> due(long nanos, Runnable write) {
    unwritten.add(write);
    work += nanos;
    if (work < workBeforeWriting) {
      return List.of();
    }
    List<Runnable> due = List.copyOf(unwritten);
    unwritten.clear();
    return due;
  }

  private byte[] entry(String name, byte[] packed) {
    byte[] entry = Arrays.copyOf(checksum(name, packed), CHECKSUM_BYTES + packed.length);
    System.arraycopy(packed, 0, entry, CHECKSUM_BYTES, packed.length);
    return entry;
  }

  private byte[] checksum(String name, byte[] packed) {
    Sha256 hash = new Sha256().add(build != null ? build : BuildDigest.ofOddsmith());
    return hash.add(name).add(packed).hex().getBytes(StandardCharsets.US_ASCII);
  }

  private static String nameOf(String key, Part part) {
    return key + "." + part.first() + "-" + part.count();
  }
}
