package oddsmith.experiments.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import oddsmith.engine.Sha256;
import oddsmith.experiments.store.ResultStore.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultStoreTest {
  private static final long SECOND = 1_000_000_000;
  private static final long CAP = 4 << 20;
  private static final String KEY = keyOf(0);
  private static final byte[] RESULT = {1, 2, 3};

  @TempDir Path folder;

  private static String keyOf(int number) {
    return new Sha256().add(number).hex();
  }

  private ResultStore store(String build) {
    return new ResultStore(new CacheFolder(folder, CAP), build, SECOND);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void writesNothingUntilASecondOfWorkIsDoneAndThenAllOfIt() throws IOException {
    ResultStore store = store("a");
    store.keep(KEY, new Part(1, 10), SECOND / 2, () -> RESULT);
    store.keep(KEY, new Part(11, 1), 1000, () -> RESULT);
    assertThat(files()).isEmpty();
    store.keep(KEY, new Part(12, 10), SECOND / 2, () -> RESULT);
    assertThat(store("a").partsOf(KEY))
        .containsExactlyInAnyOrder(new Part(1, 10), new Part(12, 10));
    assertThat(store("a").read(KEY, new Part(1, 10))).contains(RESULT);
  }

  @Test
  void anotherBuildReadsNothing() {
    store("a").keep(KEY, Part.WHOLE, SECOND, () -> RESULT);
    assertThat(store("b").read(KEY, Part.WHOLE)).isEmpty();
  }

  @Test
  void anyChangedByteCutOrRenameIsNoticed() throws IOException {
    ResultStore store = store("a");
    store.keep(KEY, Part.WHOLE, SECOND, () -> RESULT);
    Path file = files().get(0);
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
        Files.write(file, damaged);
        assertThat(store.read(KEY, Part.WHOLE)).isEmpty();
      }
    }
    Files.copy(
        Files.write(file, whole),
        file.resolveSibling(KEY + ".1-5"),
        StandardCopyOption.REPLACE_EXISTING);
    assertThat(store.read(KEY, new Part(1, 5))).isEmpty();
    assertThat(store.read(KEY, Part.WHOLE)).contains(RESULT);
  }

  @Test
  void staysUnderItsCapAndSparesOtherFiles() throws IOException {
    ResultStore store = store("a");
    store.keep(KEY, Part.WHOLE, SECOND, () -> RESULT);
    Path mine = Files.writeString(files().get(0).resolveSibling("notes.txt"), "mine");
    Files.setLastModifiedTime(mine, FileTime.fromMillis(0));
    byte[] noise = new byte[20_000];
    new Random(1).nextBytes(noise);
    for (int number = 1; number <= 400; number++) {
      store.keep(keyOf(number), Part.WHOLE, SECOND, () -> noise);
    }
    assertThat(files().stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(CAP / 2, CAP);
    assertThat(store.read(keyOf(400), Part.WHOLE)).contains(noise);
    assertThat(mine).hasContent("mine");
  }

  @Test
  void dropsWhatWasUsedLongestAgo() throws IOException {
    ResultStore store = store("a");
    IntStream.rangeClosed(1, 4).forEach(n -> store.keep(KEY, new Part(n, 1), SECOND, () -> RESULT));
    for (Path file : files()) {
      long first = Long.parseLong(file.toString().replaceAll(".*\\.|-1$", ""));
      Files.setLastModifiedTime(file, FileTime.fromMillis(first * 10_000));
    }
    store.read(KEY, new Part(1, 1));
    store.keep(KEY, new Part(5, 1), SECOND, () -> RESULT);
    assertThat(store.partsOf(KEY))
        .extracting(Part::first)
        .containsExactlyInAnyOrder(1L, 3L, 4L, 5L);
  }

  @Test
  void theEnvironmentChoosesTheFolder() {
    Map<String, String> home = Map.of("HOME", "/h");
    assertThat(ResultStore.folderFor(home, "Linux")).contains(Path.of("/h/.cache/oddsmith"));
    assertThat(ResultStore.folderFor(home, "Mac OS X"))
        .contains(Path.of("/h/Library/Caches/oddsmith"));
    assertThat(ResultStore.folderFor(Map.of("XDG_CACHE_HOME", "/c"), "Linux"))
        .contains(Path.of("/c/oddsmith"));
    assertThat(ResultStore.folderFor(Map.of("LOCALAPPDATA", "/l"), "Windows 11"))
        .contains(Path.of("/l/oddsmith"));
    assertThat(ResultStore.folderFor(Map.of("ODDSMITH_CACHE", "kept"), "Linux"))
        .contains(Path.of("kept"));
    assertThat(ResultStore.folderFor(Map.of("ODDSMITH_CACHE", "OFF"), "Linux")).isEmpty();
  }

  @Test
  void aBuildsDigestFollowsItsCodeAndNotItsPacks() throws IOException {
    String digest = BuildDigest.of(jar("code", "rules"));
    assertThat(BuildDigest.of(jar("code", "other rules"))).isEqualTo(digest);
    assertThat(BuildDigest.of(jar("cope", "rules"))).isNotEqualTo(digest);

    Path classes = Files.createDirectory(folder.resolve("classes"));
    Files.writeString(classes.resolve("Dice.class"), "code");
    digest = BuildDigest.of(classes);
    Files.writeString(classes.resolve("Dice.class"), "cope");
    assertThat(BuildDigest.of(classes)).isNotEqualTo(digest);
  }

  private Path jar(String code, String rules) throws IOException {
    Path jar = Files.createTempFile(folder, "build", ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("oddsmith/Dice.class"));
      out.write(code.getBytes());
      out.putNextEntry(new ZipEntry("oddsmith/packs/game.rules"));
      out.write(rules.getBytes());
    }
    return jar;
  }
}
