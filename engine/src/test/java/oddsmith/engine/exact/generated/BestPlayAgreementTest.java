package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.BestPlay;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.RoutineEffects;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.exact.mdp.RoundedOdds;
import oddsmith.engine.exact.mdp.SolvedGame;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.Tracer;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Holds best play, in both evaluators and both kinds of arithmetic, to brute force. */
class BestPlayAgreementTest {
  private static final int BLOCKS = 4;

  @TestFactory
  Stream<DynamicTest> gamesThatEnd() {
    return each(0, 40, BestPlayAgreementTest::checkContest);
  }

  @TestFactory
  Stream<DynamicTest> gamesThatLoop() {
    return each(0, 30, BestPlayAgreementTest::checkMaze);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> manyMore() {
    return Stream.concat(
        each(40, 600, BestPlayAgreementTest::checkContest),
        each(30, 300, BestPlayAgreementTest::checkMaze));
  }

  private static Stream<DynamicTest> each(long from, long to, LongConsumer check) {
    return LongStream.range(from, to)
        .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check.accept(seed)));
  }

  private static Program program(String rules, String settings) {
    return Rulebook.of(ParsedPack.ofText("test.rules", rules))
        .program("game", Settings.parse(settings));
  }

  private static void checkContest(long seed) {
    GeneratedContest game = new GeneratedContest(seed);
    String about = game.settings() + "\n" + game.text();
    Program program = program(game.text(), game.settings());
    Solution solution = ExactSolver.solve(program, Effort.QUICK);
    Map<Map.Entry<String, Integer>, BigFraction> expected = game.bruteForce();
    assertThat(flat(solution.chances())).as(about).isEqualTo(expected);

    Map<Map.Entry<String, Integer>, Double> rounded = flat(rounded(program));
    assertThat(rounded.keySet()).as(about).isEqualTo(expected.keySet());
    expected.forEach(
        (key, chance) ->
            assertThat(rounded.get(key)).as(about).isCloseTo(chance.doubleValue(), within(1e-12)));

    SampledOdds sampled = SampledOdds.of(Sampler.compile(program), seed, BLOCKS);
    assertThat(sampled.ending()).as(about).isEmpty();
    sampled.requireCloseTo(solution);
    assertThat(SampledOdds.of(Sampler.compileUnoptimised(program), seed, BLOCKS).trials())
        .as(about)
        .isEqualTo(sampled.trials());
    Map<String, Integer> traced = new HashMap<>();
    Tracer.trace(program, seed, 1, List.of())
        .reports()
        .forEach((figure, value) -> traced.put(figure.name(), value.scalar()));
    assertThat(traced).as(about).isEqualTo(sampled.trials().get(0));
  }

  private static void checkMaze(long seed) {
    GeneratedMaze game = new GeneratedMaze(seed);
    Program program = program(game.text(), "plays=best");
    double expected = game.bruteForce().doubleValue();
    assertThat(BestPlay.of(program).isExact()).isTrue();

    DecisionState first = BestPlay.of(program).states().findFirst().orElseThrow();
    double worth =
        first.options().stream().mapToDouble(DecisionState.Option::worth).max().orElseThrow();
    assertThat(first.seat() == 1 ? worth : 10 - worth)
        .as(game.text())
        .isCloseTo(expected, within(1e-11));

    double mean =
        flat(rounded(program)).entrySet().stream()
            .filter(each -> each.getKey().getKey().equals("purse[1]"))
            .mapToDouble(each -> each.getKey().getValue() * each.getValue())
            .sum();
    assertThat(mean).as(game.text()).isCloseTo(expected, within(1e-9));
  }

  /** As for a game that is too large for fractions. */
  private static SortedMap<Figure, SortedMap<Integer, Double>> rounded(Program program) {
    SolvedGame game = BestPlay.of(program);
    Routine entry = game.entry(false);
    Budget budget = new Budget(1L << 32, 1 << 28, 1 << 28, 1 << 20);
    CfgOptions options =
        CfgOptions.whole(new RoutineEffects(entry, budget), budget, Double.POSITIVE_INFINITY)
            .following(game.cursor(false));
    return DeepStack.call(() -> RoundedOdds.of(entry, options));
  }

  private static <T> Map<Map.Entry<String, Integer>, T> flat(
      SortedMap<Figure, SortedMap<Integer, T>> chances) {
    Map<Map.Entry<String, Integer>, T> flat = new HashMap<>();
    chances.forEach(
        (figure, values) -> values.forEach((n, p) -> flat.put(Map.entry(figure.name(), n), p)));
    return flat;
  }
}
