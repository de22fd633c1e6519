package oddsmith.experiments.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import oddsmith.engine.source.BadInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void makesTheFolderAndReplacesTheFile() throws IOException {
    Path file = folder.resolve("out/index.html");
    AtomicFile.write(file, "old");
    AtomicFile.write(file, "Éowyn");
    assertThat(Files.readString(file)).isEqualTo("Éowyn");
    assertThat(file.getParent().toFile().list()).containsExactly("index.html");
  }

  @Test
  void aFullDiskLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("baseline.json"), "old");
    AtomicFile.Content tooMuch =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> AtomicFile.write(file, tooMuch))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("baseline.json", "No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("baseline.json");
  }

  @Test
  void refusesAPlaceThatCannotHoldAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "");
    assertThatThrownBy(() -> AtomicFile.requireWritable(folder))
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> AtomicFile.write(file.resolve("inside"), ""))
        .hasMessageContaining("is a file, not a folder");
  }

  @Test
  void writesThroughALink() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    AtomicFile.write(link, "new");
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("new");
  }
}
