package oddsmith.workbench.folder;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.store.AtomicFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackFolderTest {
  @TempDir Path folder;

  private Path write(String name, String text) {
    AtomicFile.write(folder.resolve(name), text);
    return folder.resolve(name);
  }

  @Test
  void aChangeOnDiskIsSeenAndNeverOverwrittenEvenWithTheSameSizeAndDate() throws IOException {
    Path file = write("a.rules", "const a = 1");
    PackFolder pack = new PackFolder(folder.toString());
    String version = pack.read("a.rules").version();
    String revision = pack.revision();
    FileTime date = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, "const a = 2"), date);

    assertThat(pack.revision()).isNotEqualTo(revision);
    assertThatThrownBy(() -> pack.save("a.rules", "const a = 3", version))
        .hasMessageContaining("changed on disk");
    assertThat(file).hasContent("const a = 2");
    assertThat(folder.toFile().list()).containsExactly("a.rules");
  }

  @Test
  void aWindowsFileReadsLikeAnyOtherAndKeepsItsLineEnds() throws IOException {
    Path file = Files.write(folder.resolve("a.rules"), "# é\r\nconst a = 1\r\n".getBytes(UTF_16));
    PackFolder pack = new PackFolder(folder.toString());
    PackFolder.Saved saved = pack.read("a.rules");
    assertThat(saved.text()).isEqualTo("# é\nconst a = 1\n");

    PackFolder.Saved next = pack.save("a.rules", "# é\nconst a = 2\n", saved.version());
    assertThat(Files.readString(file)).isEqualTo("# é\r\nconst a = 2\r\n");
    assertThat(pack.read("a.rules")).isEqualTo(next);
  }

  @Test
  void anOverlayNeverReplacesAnother() {
    Path first = write("variants/first.rules", "# First");
    write("a.rules", "");
    assertThatThrownBy(() -> new PackFolder(folder.toString()).addVariant("first", "# Second"))
        .hasMessageContaining("already an overlay");
    assertThat(first).hasContent("# First");
  }

  @Test
  void followsASheetThroughAFaultAndSavesItsPricesAsAnOverlay() {
    Path main =
        write(
            "army.rules",
            """
            enum Unit from "units.csv"
            param cost: int[Unit] from "units.csv" column "Cost (pts)" in 1..9
            scenario s { for unit in Unit { report price[unit] = cost[unit] } }
            """);
    write("units.csv", "Name,Cost (pts)\nLevy,lots\n");
    PackCache packs = new PackCache(main.toString(), List.of(), folder, folder.resolve("state"));
    assertThatThrownBy(() -> packs.game(Map.of(), List.of())).hasMessageContaining("units.csv:2");
    write("units.csv", "Name,Cost (pts)\nLevy,4\nOgres,8\n");
    Game game = packs.game(Map.of(), List.of());
    assertThat(
            OverlayWriter.write(
                game, game.setup("s", Settings.parse("cost[levy]=5")), Settings.NONE))
        .contains("change param cost: int[Unit] = [5, 8] in 1..9");
  }

  @Test
  void aPackOfOneFileFollowsWhatItUsesAndLeavesItsNeighboursAlone() {
    Path main = write("main.rules", "use \"part.rules\"\nscenario s { report x = loot() }");
    write("part.rules", "chart loot on d2 from \"loot.csv\" column \"Value\"");
    write("loot.csv", "Roll,Result,Value\n1,Poor,1\n2,Rich,5\n");
    write("neighbour.rules", "");
    write("variants/other.rules", "");
    PackCache packs = new PackCache(main.toString(), List.of(), folder, folder.resolve("state"));
    String before = packs.game(Map.of(), List.of()).hash();
    assertThat(packs.folder().files())
        .containsExactly("main.rules", "part.rules", "variants/other.rules");

    String revision = packs.folder().revision();
    write("neighbour.rules", "# Changed");
    assertThat(packs.folder().revision()).isEqualTo(revision);
    write("loot.csv", "Roll,Result,Value\n1,Poor,1\n2,Richer,9\n");
    assertThat(packs.folder().revision()).isNotEqualTo(revision);
    assertThat(packs.game(Map.of(), List.of()).hash()).isNotEqualTo(before);
  }

  @Test
  void aNewFileStaysInsideThePack() throws IOException {
    Path inside = Files.createDirectories(folder.resolve("pack"));
    Path outside = Files.createDirectories(folder.resolve("outside"));
    Files.writeString(inside.resolve("a.rules"), "# First");
    Files.createSymbolicLink(inside.resolve("link"), outside);
    PackFolder pack = new PackFolder(inside.toString());

    for (String name :
        List.of("", "a", "a.rules", "../b", outside + "/b", "sea/", ".b", "link/b", "link/sea/b")) {
      assertThatThrownBy(() -> pack.addFile(name), name).isInstanceOf(DiagnosticException.class);
    }
    assertThat(outside).isEmptyDirectory();
    assertThat(inside.resolve("a.rules")).hasContent("# First");
    assertThat(pack.addFile("sea/b.rules").name()).isEqualTo("sea/b.rules");
    assertThat(pack.files()).containsExactly("a.rules", "sea/b.rules");
  }
}
