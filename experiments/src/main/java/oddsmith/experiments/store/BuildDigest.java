package oddsmith.experiments.store;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import oddsmith.engine.Sha256;
import oddsmith.engine.SplitMix64;

/**
 * A SHA-256 of the code that plays trials, since two builds of one version may draw different dice.
 * A jar counts by the name, size and CRC of each entry, which spares unpacking it. Code that can't
 * be read gets a digest that no other process has.
 */
public final class BuildDigest {
  /** Packs count through their programs, and the rest plays no trial. */
  private static final List<String> LEFT_OUT =
      List.of("oddsmith/packs/", "oddsmith/spark/", "META-INF/");

  private static final String UNKNOWN = UUID.randomUUID().toString();
  private static final Map<Path, String> KNOWN = new ConcurrentHashMap<>();

  private BuildDigest() {}

  public static String ofOddsmith() {
    return ofSource(SplitMix64.class) + ofSource(BuildDigest.class);
  }

  /** Somebody else's library may call anything on the class path. */
  public static String ofLibrary(Class<?> library) {
    Sha256 hash = new Sha256().add(ofSource(library));
    if (!library.getName().startsWith("oddsmith.")) {
      for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
        hash.add(KNOWN.computeIfAbsent(Path.of(entry), BuildDigest::of));
      }
    }
    return hash.hex();
  }

  private static String ofSource(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    try {
      return source == null || source.getLocation() == null
          ? UNKNOWN
          : KNOWN.computeIfAbsent(Path.of(source.getLocation().toURI()), BuildDigest::of);
    } catch (URISyntaxException | IllegalArgumentException | FileSystemNotFoundException e) {
      return UNKNOWN;
    }
  }

  /** Of a jar, or of the classes under a folder. */
  static String of(Path code) {
    Sha256 hash = new Sha256();
    try {
      if (Files.isDirectory(code)) {
        try (Stream<Path> files = Files.walk(code)) {
          for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
            String name = code.relativize(file).toString().replace(File.separatorChar, '/');
            if (name.endsWith(".class")) {
              hash.add(name).add(Files.readAllBytes(file));
            }
          }
        }
      } else if (Files.exists(code)) {
        try (ZipFile jar = new ZipFile(code.toFile())) {
          jar.stream()
              .filter(
                  entry ->
                      !entry.isDirectory()
                          && LEFT_OUT.stream().noneMatch(entry.getName()::startsWith))
              .forEach(entry -> hash.add(entry.getName()).add(entry.getSize()).add(entry.getCrc()));
        }
      }
      return hash.hex();
    } catch (IOException | UncheckedIOException e) {
      return UNKNOWN;
    }
  }
}
