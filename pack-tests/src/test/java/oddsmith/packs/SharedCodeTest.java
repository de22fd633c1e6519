package oddsmith.packs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** With all its settings open, each bundled scenario plays the trials of its folded program. */
class SharedCodeTest {
  private static final int TRIALS = 24;

  /** The settings that decide how long a campaign's lists are. */
  private static final Set<String> SIZES =
      Set.of(
          "army_count",
          "armies_per_player",
          "months_per_season",
          "tiles_per_player",
          "new_tiles_each");

  @Test
  void aCampaignHasOnePieceOfCodeForSomeOfItsSettings() {
    requireOnePieceOfCode(12);
  }

  @Test
  @Tag("slow")
  void andForAllButSizes() {
    requireOnePieceOfCode(1);
  }

  private static void requireOnePieceOfCode(int oneMoveIn) {
    Setup usual = allOpen(Game.load("yarlreck"), "campaign");
    Sampler first = usual.game().samplers().samplerOf(usual.program());
    List<Settings> moves = moves(usual.program());
    assertThat(moves).hasSizeGreaterThan(100);
    moves.removeIf(move -> SIZES.contains(move.changes().get(0).name()));
    // How the seats play is the shape of the code.
    moves.removeIf(move -> Set.of("plays", "think_trials").contains(move.changes().get(0).name()));
    for (int place = 0; place < moves.size(); place += oneMoveIn) {
      Settings move = moves.get(place);
      programOf(usual.with(move))
          .ifPresent(
              program ->
                  assertThat(usual.game().samplers().samplerOf(program).sharesCodeWith(first))
                      .as("%s", move)
                      .isTrue());
    }
    requireSame(
        usual.with(
            Settings.parse(
                "players=3,battle_slope=12,sailing_target=5,with_heroes=false,player_skill[2]=200")));
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> everySettingOfEveryBundledScenario() {
    return BundledPacks.names().stream()
        .map(Game::load)
        .flatMap(game -> game.outline().scenarios().stream().map(one -> allOpen(game, one.name())))
        .map(
            usual ->
                DynamicTest.dynamicTest(
                    usual.game().name() + " " + usual.scenario(),
                    () -> moves(usual.program()).forEach(move -> requireSame(usual.with(move)))));
  }

  private static Setup allOpen(Game game, String scenario) {
    Setup setup = game.setup(scenario, Settings.NONE);
    game.samplers().vary(scenario, setup.program().settings().stream().map(Setting::name).toList());
    return setup;
  }

  /** Every other choice of each setting that is read, and for a number its two neighbours. */
  private static List<Settings> moves(Program program) {
    List<Settings> moves = new ArrayList<>();
    for (Setting setting : program.settings()) {
      if (program.settingsRead().contains(setting.name())) {
        addMoves(setting.name(), setting.value(), moves);
      }
    }
    return moves;
  }

  private static void addMoves(String target, Datum value, List<Settings> moves) {
    Stream<String> others = Stream.empty();
    if (value.type() instanceof Type.EnumType type) {
      others = type.names().stream();
    } else if (value.type().equals(Type.BOOL)) {
      others = Stream.of("true", "false");
    } else if (value.type().equals(Type.INT)) {
      others = Stream.of(value.scalar() - 1, value.scalar() + 1).map(String::valueOf);
    } else if (!(value.type() instanceof Type.RecordType) && !value.parts().isEmpty()) {
      String key =
          value.type() instanceof Type.ArrayType array && array.index() != null
              ? array.index().names().get(0)
              : "1";
      addMoves(target + "[" + key + "]", value.parts().get(0), moves);
    }
    others
        .filter(other -> !other.equals(value.written()))
        .forEach(other -> moves.add(Settings.NONE.with(target, other)));
  }

  /** Empty where the move goes out of the setting's range. */
  private static Optional<Program> programOf(Setup setup) {
    try {
      return Optional.of(setup.program());
    } catch (DiagnosticException refused) {
      assertThat(refused).hasMessageContaining("its range is");
      return Optional.empty();
    }
  }

  private static void requireSame(Setup setup) {
    programOf(setup)
        .ifPresent(
            program ->
                assertThat(play(setup.game().samplers().samplerOf(program)))
                    .as("%s", setup.settings())
                    .isEqualTo(play(Sampler.compileUnoptimised(program))));
  }

  private static Map<String, String> play(Sampler sampler) {
    try {
      Kernel kernel = sampler.newKernel(1);
      TrialBlock block = DeepStack.call(() -> kernel.play(1, TRIALS));
      assertThat(kernel.hasLeftSharedCode()).isFalse();
      Map<String, String> columns = new TreeMap<>();
      for (int column = 0; column < block.columnCount(); column++) {
        columns.put(
            block.figure(column).name(),
            Arrays.toString(Arrays.copyOf(block.column(column), TRIALS)));
      }
      return columns;
    } catch (TrialFailure failure) {
      return Map.of("trial " + failure.trial(), failure.getMessage());
    }
  }
}
