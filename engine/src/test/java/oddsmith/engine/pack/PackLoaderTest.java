package oddsmith.engine.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import oddsmith.engine.Limits;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.source.DiagnosticException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackLoaderTest {
  private static final String RULES =
      "enum Hero { eowyn \"\u00C9owyn\" }\nscenario s {\n\treport x = d6\n}\n";

  @TempDir Path folder;

  @Test
  void aFolderSharesItsNamesAndKeepsItsVariantsApart() throws IOException {
    write("game/main.rules", "scenario s { report x = bonus }");
    write("game/parts/bonus.rules", "param bonus = 1");
    write("game/variants/generous.rules", "change param bonus = 5");
    write("game/notes.txt", "not rules");
    PackLoader loader = new PackLoader();

    ParsedPack pack = loader.load(folder.resolve("game").toString());

    assertThat(Rulebook.of(pack).outline().settings().get(0).value().scalar()).isEqualTo(1);
    assertThat(loader.variants(pack)).containsExactly("generous");
    assertThat(
            Rulebook.of(loader.overlay(pack, "generous"))
                .outline()
                .settings()
                .get(0)
                .value()
                .scalar())
        .isEqualTo(5);
    assertThatThrownBy(() -> loader.overlay(pack, "generuos"))
        .hasMessageContaining("did you mean 'generous'?");
  }

  @Test
  void aFileThatIsUsedTwiceIsReadOnce() throws IOException {
    write("a.rules", "use \"shared/dice.rules\"");
    write("shared/dice.rules", "rule roll() = d6");
    Path main =
        write("main.rules", "use \"a.rules\"\nuse \"shared\"\nscenario s { report x = roll() }");

    assertThat(load(main).outline().scenarios()).hasSize(1);
  }

  @Test
  void aFileThatTwoOverlaysUseIsReadOnce() throws IOException {
    write("game/main.rules", "scenario s { report x = d6 }");
    write("game/variants/common.rules", "param bonus = 1");
    write("game/variants/a.rules", "use \"common.rules\"\nchange param bonus = 5");
    write("game/variants/b.rules", "use \"common.rules\"");
    PackLoader loader = new PackLoader();

    ParsedPack first = loader.overlay(loader.load(folder.resolve("game").toString()), "a");

    assertThat(Rulebook.of(loader.overlay(first, "b")).outline().settings().get(0).value().scalar())
        .isEqualTo(5);
  }

  @Test
  void aCycleOfUsesIsNamed() throws IOException {
    write("b.rules", "use \"a.rules\"");
    Path first = write("a.rules", "use \"b.rules\"");

    assertThatThrownBy(() -> load(first))
        .hasMessageContaining("cycle")
        .hasMessageContaining("b.rules:1:5");
  }

  @Test
  void aMissingFileIsNamedWhereItIsUsed() throws IOException {
    write("charts.rules", "");
    Path main = write("main.rules", "use \"chart.rules\"");

    assertThatThrownBy(() -> load(main))
        .hasMessageContaining("main.rules:1:5")
        .hasMessageContaining("did you mean 'charts.rules'?");
    assertThatThrownBy(() -> load(folder.resolve("mian.rules")))
        .hasMessageContaining("there is no file")
        .hasMessageContaining("main.rules'?");
  }

  @Test
  void aPackReadsOutsideItsFolderOnlyWhenAllowed() throws IOException {
    Path outside = write("private/shared.rules", "const secret = 1");
    Path byPath = write("one/main.rules", "use \"../private/shared.rules\"");
    Path linked = write("two/main.rules", "");
    Files.createSymbolicLink(linked.resolveSibling("link.rules"), outside);

    assertThatThrownBy(() -> load(byPath)).hasMessageContaining("outside the pack's folder");
    assertThatThrownBy(() -> load(linked.getParent()))
        .hasMessageContaining("outside the pack's folder");
    assertThat(
            new PackLoader(List.of(outside.getParent()))
                .load(byPath.toString())
                .layers()
                .get(0)
                .files())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
  void aFileReadsTheSameHoweverItWasSaved(String charset, boolean marked) throws IOException {
    Path file = folder.resolve("game.rules");
    String typed =
        RULES
            .replace("\n", "\r\n")
            .replace("x = ", "x\u00A0= ")
            .replace("\"\u00C9owyn\"", "\u201C\u00C9owyn\u201D");
    Files.write(file, ((marked ? "\uFEFF" : "") + typed).getBytes(charset));

    assertThat(load(file).pack().hash()).isEqualTo(ParsedPack.ofText("game.rules", RULES).hash());
  }

  @Test
  void theHashFollowsTheRulesButNotTheirComments() {
    String hash = ParsedPack.ofText("a", RULES).hash();

    assertThat(ParsedPack.ofText("b", "# A comment\n" + RULES).hash()).isEqualTo(hash);
    assertThat(ParsedPack.ofText("a", RULES.replace("d6", "d8")).hash()).isNotEqualTo(hash);
  }

  @Test
  void binaryHugeAndEmptyInputsAreRefused() throws IOException {
    Path binary =
        Files.write(
            folder.resolve("map.rules"),
            new byte[] {(byte) 0x89, 'P', 'N', 'G', 13, 10, 26, 10, 0, 0, 0, 13});
    Path huge = write("huge.rules", " ".repeat(Limits.FILE_BYTES + 1));
    Path empty = Files.createDirectory(folder.resolve("empty"));

    assertThatThrownBy(() -> load(binary)).hasMessageContaining("binary file");
    assertThatThrownBy(() -> load(huge)).hasMessageContaining("larger than the limit");
    assertThatThrownBy(() -> load(empty)).hasMessageContaining("no `.rules` files");
  }

  @Test
  void anErrorNeverPassesControlCodesOn() {
    assertThatThrownBy(() -> Rulebook.of(ParsedPack.ofText("a", "param x \"\u001B[2J\"")))
        .isInstanceOf(DiagnosticException.class)
        .message()
        .doesNotContain("\u001B");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static Rulebook load(Path path) {
    return Rulebook.of(new PackLoader().load(path.toString()));
  }
}
