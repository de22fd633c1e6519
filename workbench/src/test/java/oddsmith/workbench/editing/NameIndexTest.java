package oddsmith.workbench.editing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.workbench.folder.PackCache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each text, a {@code |} is the cursor. */
class NameIndexTest {
  @TempDir Path folder;

  /** The name's meanings, as kind, file and line. */
  private List<String> meanings(String name, String text, String... overlays) {
    AtomicFile.write(folder.resolve("a.rules"), "");
    AtomicFile.write(folder.resolve("b.rules"), "param need = 4\nenum Sea { calm }");
    AtomicFile.write(folder.resolve("variants/easy.rules"), "\n\nchange param need = 2");
    PackCache packs = new PackCache(folder.toString(), List.of(), folder, folder);
    return new NameIndex(packs.folder(), "a.rules", text.indexOf('|'))
        .names(packs, Map.of("a.rules", text.replace("|", "")), List.of(overlays)).stream()
            .filter(one -> one.name().equals(name))
            .map(one -> one.kind() + " " + one.place().file() + ":" + one.place().line())
            .toList();
  }

  @Test
  void aTopLevelNameIsWhereTheDeclarationInForceIs() {
    assertThat(meanings("need", "|")).containsExactly("param b.rules:1");
    assertThat(meanings("need", "|", "easy")).containsExactly("param variants/easy.rules:3");
    assertThat(meanings("calm", "|")).containsExactly("member b.rules:2");
  }

  @Test
  void aLocalIsTheOneWhoseBlockHoldsTheCursor() {
    String rules =
        """
        rule f(
          top: int) {
          for seat in 1..top { let gone = %s1 }
          for seat in 1..top {
            note "{%sseat}"
            let later = 1
          }
        }
        """;
    assertThat(meanings("seat", rules.formatted("|", ""))).containsExactly("item a.rules:3");
    String second = rules.formatted("", "|");
    assertThat(meanings("seat", second)).containsExactly("item a.rules:4");
    assertThat(meanings("top", second)).containsExactly("parameter a.rules:2");
    assertThat(meanings("gone", second)).isEmpty();
    assertThat(meanings("later", second)).isEmpty();
  }

  @Test
  void aReportIsOfferedToViewsAndNotToRules() {
    String rules = "scenario s { report hits = d6 }\nrule f() = %s1\nview \"V\" s: %shits";
    assertThat(meanings("hits", rules.formatted("", "|"))).containsExactly("report a.rules:1");
    assertThat(meanings("hits", rules.formatted("|", ""))).isEmpty();
  }

  @Test
  void aSyntaxErrorHidesNeitherOtherNamesNorItsOwnDeclarations() {
    String broken =
        "rule before() = 1\nrule f(\n  top: int) {\n  if top > +* to|\nrule after() = f(1)";
    assertThat(meanings("before", broken)).containsExactly("rule a.rules:1");
    assertThat(meanings("after", broken)).containsExactly("rule a.rules:5");
    assertThat(meanings("f", broken)).containsExactly(" a.rules:2");
    assertThat(meanings("top", broken)).containsExactly(" a.rules:3");
    assertThat(meanings("to", broken)).isEmpty();
  }

  @Test
  void norDoesAMissingFile() {
    assertThat(meanings("need", "use \"nowhere.rules\"\n|")).containsExactly("param b.rules:1");
  }
}
