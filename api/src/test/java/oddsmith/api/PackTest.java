package oddsmith.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;
import tech.tablesaw.api.Table;

/** The expected figures are counted from the faces of one or two dice. */
class PackTest {
  @Test
  void resultsSayHowTheSeatsPlayed() {
    Pack pack = Pack.parse("scenario s { report n = choose n in 1..3 by -n; goal highest n }");
    assertThat(pack.run("s").played()).isEqualTo("plays=habit");
    Results best = pack.set("plays", "best").run("s");
    assertThat(best.played()).isEqualTo("plays=best");
    assertThat(best.mean("n").value()).isEqualTo(3);
  }

  static final String RULES =
      """
      enum Shot { miss, hit }
      assume param target = 4 in 1..7
      scenario shoot {
        input twice = false
        let face = if twice { 2d6kh1 } else { d6 }
        report face
        report shot = if face >= target { hit } else { miss }
        if face >= target { report spare[face] = face - target }
      }
      expect "Even" shoot: chance(shot == hit) == 1/2
      expect "Low" shoot: mean(face) <= 3
      """;
  private static final Pack PACK = Pack.parse(RULES);

  private static void refuses(ThrowingCallable call, String... words) {
    assertThatExceptionOfType(OddsmithException.class)
        .isThrownBy(call)
        .withMessageContainingAll(words);
  }

  @Test
  void readsAFigureWithTwoKeys() {
    Results results =
        Pack.parse("scenario s { for i in 1..2 { report x[i][3] = i * d3 } }").run("s");
    assertThat(results.mean("x[2][3]").value()).isEqualTo(4);
    refuses(() -> results.mean("x[*][3]"), "name one");
  }

  @Test
  void explainsAMeasure() {
    Pack pack = Pack.parse("param need = 6 in 2..6\nscenario s { report hit = d6 >= need }");
    Reasons reasons = pack.why("s", "mean(hit)");
    assertThat(reasons.value().fraction()).contains("1/6");
    assertThat(reasons.levers())
        .extracting(
            one -> one.setting() + "=" + one.value() + " " + one.difference().fraction().get())
        .containsExactly("need=5 1/6");
    assertThat(reasons.table().stringColumn("finding").asList())
        .containsExactly("measure", "lever");
    refuses(() -> pack.why("s", "mean(miss)"), "no report");
  }

  @Test
  void tunesASetting() {
    Pack pack = Pack.parse("param need = 2 in 1..6\nscenario s { report hit = d6 >= need }");
    Tuned tuned = pack.tune("s", List.of("need"), List.of("mean(hit) <= 50%"));
    assertThat(tuned.passed()).isTrue();
    assertThat(tuned.changes()).containsExactly(Map.entry("need", "4"));
    assertThat(tuned.pack().run("s").mean("hit").value()).isEqualTo(0.5);
    assertThat(tuned.overlay()).contains("change param need = 4 in 1..6");
    assertThat(tuned.table().stringColumn("verdict").asList()).containsExactly("pass");
  }

  @Test
  void advisesOnAChoice() {
    Pack pack =
        Pack.parse(
            """
            scenario roll {
              let face = d6
              report score = if choose "Reroll?" by face < 2 { d6 } else { face }
              goal highest score
            }
            """);
    Guidance guidance = pack.advise("roll", Method.exact());
    assertThat(guidance.solved()).isTrue();
    assertThat(guidance.skill("best").fraction()).hasValue("17/4");
    assertThat(guidance.table().stringColumn("finding").asList()).contains("skill", "card line");
    refuses(() -> guidance.skill("think"), "wasn't played", "habit against habit");
    refuses(() -> PACK.advise("shoot"), "no choice");
  }

  @Test
  void readsExactResults() {
    Results results = PACK.set("target", 2).set("target", 5).set("twice", true).run("shoot");
    assertThat(results.isExact()).isTrue();
    assertThat(results.trials()).isZero();
    assertThat(results.figures()).containsExactly("face", "shot", "spare[5]", "spare[6]");
    assertThat(results.assumptions()).containsExactly("target");
    assertThat(results.mean("face").fraction()).hasValue("161/36");
    assertThat(results.chance("shot == hit").fraction()).hasValue("5/9");
    assertThat(results.chance("face >= target")).isEqualTo(results.chance("shot == hit"));
    assertThat(results.measure("share(spare[6])").fraction()).hasValue("11/36");
    assertThat(results.measure("share(spare[1])").value()).isZero();
    assertThat(results.json()).contains("\"fraction\": \"161/36\"");
    assertThat(results.toString()).contains("161/36");
    assertThat(PACK.run("shoot").mean("face").fraction()).as("the original").hasValue("7/2");
  }

  @Test
  void samplesAsAsked() {
    Method method = Method.trials(10_000).withSeed(7);
    Results results = PACK.run("shoot", method);
    Estimate face = results.mean("face");
    assertThat(results.trials()).isEqualTo(10_000);
    assertThat(face.fraction()).isEmpty();
    // Five standard errors of 0.017: a false alarm for under one seed in a million.
    assertThat(face.value()).isBetween(3.41, 3.59).isStrictlyBetween(face.low(), face.high());
    assertThat(PACK.run("shoot", method.withThreads(3)).json()).isEqualTo(results.json());
    assertThat(PACK.run("shoot", method.withSeed(8)).mean("face")).isNotEqualTo(face);
  }

  @Test
  void samplesToAPrecisionOrSaysThatItCouldNot() {
    Pack die = Pack.parse("scenario s { report face = d6 }");
    Results close = die.run("s", Method.precision(0.02, 1_000_000));
    assertThat(close.mean("face").high() - close.mean("face").low()).isBetween(0.01, 0.04);
    assertThat(close.unsettled()).isEmpty();
    assertThat(die.run("s", Method.precision(0.02, 100)).unsettled()).containsExactly("face");
  }

  @Test
  void readsAChartFromAFile(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("pay.csv"), "Roll,Gold\n1-4,3\n5-6,9\n");
    Files.writeString(
        folder.resolve("game.rules"),
        "chart pay on d6 from \"pay.csv\" column \"Gold\"\nscenario day { report gold = pay() }");
    assertThat(Pack.load(folder).run("day").mean("gold").fraction()).hasValue("5");
  }

  @Test
  void comparesWithAnOverlay(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("game.rules"), RULES);
    Path variants = Files.createDirectory(folder.resolve("variants"));
    Path hard = Files.writeString(variants.resolve("hard.rules"), "change param target = 6");
    Pack pack = Pack.load(folder);
    assertThat(pack.scenarios()).containsExactly("shoot");

    Comparison comparison = pack.compare("shoot", pack.with("hard"));
    assertThat(comparison.difference("shot=hit").fraction()).hasValue("-1/3");
    assertThat(comparison.verdict("shot=hit")).isEqualTo(Comparison.Verdict.LOWER);
    assertThat(comparison.verdict("face")).isEqualTo(Comparison.Verdict.SAME);
    assertThat(comparison.before().chance("face >= target").fraction()).hasValue("1/2");
    assertThat(comparison.after().chance("face >= target").fraction()).hasValue("1/6");
    Table table = comparison.table();
    assertThat(table.stringColumn("figure").asList()).isEqualTo(comparison.figures());
    assertThat(table.doubleColumn("difference").get(comparison.figures().indexOf("shot=miss")))
        .isEqualTo(1.0 / 3);
    assertThat(table.longColumn("trials_needed").countMissing()).isEqualTo(table.rowCount());
    refuses(() -> comparison.difference("fase"), "did you mean 'face'?");

    Estimate paired = pack.compare("shoot", pack.with(hard), Method.trials(999)).difference("face");
    assertThat(paired.value()).as("on the same luck").isZero();
  }

  @Test
  void givesATableOfNumbers() {
    Table table = PACK.run("shoot").table();
    assertThat(String.join(" ", table.columnNames()))
        .isEqualTo("report statistic outcome value low high fraction method trials");
    Table faces =
        table.where(
            table
                .stringColumn("report")
                .isEqualTo("face")
                .and(table.stringColumn("statistic").isEqualTo("chance")));
    assertThat(faces.stringColumn("outcome")).containsExactly("1", "2", "3", "4", "5", "6");
    assertThat(faces.doubleColumn("value")).containsOnly(1.0 / 6);
  }

  @Test
  void badInputIsOneKindOfException() {
    refuses(() -> Pack.parse("scenario s {\n report x = d0 }"), "rules:2:");
    refuses(() -> Pack.load(Path.of("yarlreck")), "there is no file");
    refuses(() -> PACK.with("nothing"), "no overlay");
    refuses(() -> PACK.run("shot"), "did you mean 'shoot'?");
    refuses(() -> PACK.set("targt", 3).run("shoot"), "did you mean 'target'?");
    refuses(() -> PACK.set("target", 9).run("shoot"), "9");
    refuses(() -> PACK.set("target", "").run("shoot"), "error");
    refuses(() -> PACK.run("shoot").mean("shot"), "has no mean");
    refuses(() -> PACK.run("shoot").mean("spare[*]"), "name one");
    refuses(() -> PACK.run("shoot").mean("spare[1]"), "no trial reaches");
    refuses(() -> Pack.parse("scenario s { report x = 1 / (d2 - 1) }").run("s"), "zero");
    refuses(() -> Method.trials(0), "from 1");
    refuses(() -> Method.precision(Double.NaN, 1), "above zero");
    refuses(() -> Method.exact().withThreads(0), "from 1");
  }

  @Test
  void expectsBecomeTestsThatPassFailOrAbort() throws Throwable {
    List<DynamicTest> tests = PackTests.of(PACK);
    assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("Even", "Low");
    tests.get(0).getExecutable().execute();
    assertThatThrownBy(tests.get(1).getExecutable()::execute)
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll("mean(face) <= 3", "7/2");
    assertThatThrownBy(PackTests.of(PACK, Method.trials(100)).get(0).getExecutable()::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("undecided");
    refuses(() -> PackTests.of(Pack.parse("scenario s { report x = 1 }")), "no `expect`");
    refuses(() -> PackTests.of(PACK, Method.precision(0.1, 10)), "no precision");
  }

  @Test
  void measuresConditionsAndGroupsAreWorkedOutWhenAsked() {
    Pack duel = Pack.parse("param edge = 0\nscenario s { report a = d6 + edge; report b = d6 }");
    Results results = duel.run("s");
    assertThat(results.chance("a > b").fraction()).hasValue("5/12");
    assertThat(results.where("a > b").measure("mean(a) / mean(b)").fraction()).hasValue("2");
    assertThat(results.by("b")).containsOnlyKeys("1", "2", "3", "4", "5", "6");
    assertThat(results.by("b").get("4").chance("a > b").fraction()).hasValue("1/3");
    assertThat(
            duel.compare("s", duel.set("edge", 1))
                .where("b == 6")
                .difference("chance(a > b)")
                .fraction())
        .hasValue("1/6");
  }

  @Test
  void rowsAreTheTrialsBehindTheResults() {
    Pack pack =
        Pack.parse(
            "enum Fate { safe, lost }\nscenario s { let x = d6; report x = x; report fate = if x > 2 { safe } else { lost }; if x == 6 { report six[1] = true } }");
    Results results = pack.run("s", Method.trials(600));
    Table rows = pack.rows("s", Method.trials(600));
    assertThat(rows.columnNames()).containsExactly("trial", "x", "fate", "six[1]");
    assertThat(rows.longColumn("x").mean()).isCloseTo(results.mean("x").value(), within(1e-12));
    assertThat(rows.booleanColumn("six[1]").countMissing())
        .isEqualTo(rows.longColumn("x").isLessThan(6).size());
    Results lost = results.where("fate == lost");
    assertThat(lost.rows().longColumn("trial").asList())
        .hasSize((int) lost.kept())
        .isEqualTo(
            rows.where(rows.stringColumn("fate").isEqualTo("lost")).longColumn("trial").asList());
  }
}
