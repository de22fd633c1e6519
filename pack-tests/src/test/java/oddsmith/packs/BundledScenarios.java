package oddsmith.packs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import org.junit.jupiter.api.DynamicTest;

/** Makes a test of every scenario of every bundled pack, at its defaults. */
final class BundledScenarios {
  private BundledScenarios() {}

  static Stream<DynamicTest> each(Consumer<Program> check) {
    return BundledPacks.names().stream().map(Game::load).flatMap(game -> each(game, check));
  }

  /** The same for the rules files in {@code examples}. */
  static Stream<DynamicTest> eachExample(Consumer<Program> check) throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("oddsmith.root"), "examples"))) {
      return files
          .map(Path::toString)
          .filter(file -> file.endsWith(".rules"))
          .sorted()
          .toList()
          .stream()
          .flatMap(file -> each(Game.load(file), check));
    }
  }

  private static Stream<DynamicTest> each(Game game, Consumer<Program> check) {
    return game.outline().scenarios().stream()
        .map(
            scenario ->
                DynamicTest.dynamicTest(
                    game.name() + " " + scenario.name(),
                    () -> check.accept(game.setup(scenario.name(), Settings.NONE).program())));
  }
}
