package oddsmith.hexmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import oddsmith.engine.library.Library;
import oddsmith.engine.library.LibraryException;
import oddsmith.hexmap.ReferenceMap.Hex;
import org.junit.jupiter.api.Test;

class GeometryTest {
  private static final HexMap MAP = new HexMap();

  @Property(tries = 12, seed = "3")
  void agreesWithAPlainSurveyAsTheMapChanges(
      @ForAll long word, @ForAll @IntRange(min = 2, max = 8) int players) {
    IslandTest.island(MAP, word, players);
    checkLand(new ReferenceMap(MAP));
    checkSea(new ReferenceMap(MAP));
    MAP.raise(MAP.lake(MAP.lakeCount()).get(0));
    for (int added = 0; added < 10; added++) {
      int tiles = MAP.tileCount();
      assertThat(MAP.addLand(MAP.shallows(word + added).get(0))).isEqualTo(tiles + 1);
    }
    ReferenceMap changed = new ReferenceMap(MAP);
    assertThat(changed.hasPond()).isFalse();
    checkLand(changed);
    checkSea(changed);
    for (int spot : ReferenceMap.listOf(MAP.shallows(word))) {
      assertThat(changed.at(MAP.shore(spot)))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              ReferenceMap.spot(spot).around().stream().filter(changed.land::contains).toList());
    }
  }

  private static void checkLand(ReferenceMap model) {
    assertThat(model.at(MAP.coast()))
        .containsExactlyInAnyOrderElementsOf(model.land.stream().filter(model::isCoastal).toList());
    Map<Hex, Integer> fromFirst =
        ReferenceMap.steps(
            List.of(model.at(1)), h -> model.ocean.contains(h) || model.tiles.containsKey(h));
    model.tiles.forEach(
        (hex, tile) -> {
          assertThat(MAP.distance(1, tile)).isEqualTo(fromFirst.get(hex));
          assertThat(MAP.isCoastal(tile)).isEqualTo(model.isCoastal(hex));
          assertThat(MAP.oceanSides(tile))
              .isEqualTo(hex.around().stream().filter(model.ocean::contains).count());
          assertThat(ReferenceMap.listOf(MAP.neighbours(tile)).stream().map(model::at))
              .containsExactlyInAnyOrderElementsOf(
                  hex.around().stream().filter(model.land::contains).toList());
          List<Integer> lines = new ArrayList<>(List.of(tile));
          for (int direction = 0; direction < 6; direction++) {
            Hex next = hex.around().get(direction);
            assertThat(MAP.step(tile, direction + 1))
                .isEqualTo(model.land.contains(next) ? model.tiles.get(next) : 0);
            for (int step = 0; step < 3 && model.land.contains(next); step++) {
              lines.add(model.tiles.get(next));
              next = next.around().get(direction);
            }
          }
          assertThat(ReferenceMap.listOf(MAP.inLine(tile, 3))).isEqualTo(lines);
        });
  }

  private static void checkSea(ReferenceMap model) {
    List<Integer> coast = ReferenceMap.listOf(MAP.coast());
    for (int from : List.of(coast.get(0), coast.get(coast.size() / 2))) {
      Map<Hex, Integer> out = model.sailFrom(model.at(from));
      int range = from == coast.get(0) ? 5 : from % 4;
      assertThat(MAP.withinSail(from, from, range)).isTrue();
      assertThat(MAP.seaDistance(from, from)).isZero();
      for (int to : coast.stream().filter(tile -> tile != from).toList()) {
        int length = crossing(out, model.at(to));
        assertThat(MAP.withinSail(from, to, range)).isEqualTo(length <= range);
        assertThat(MAP.withinSail(from, to, Integer.MAX_VALUE)).isTrue();
        assertThat(MAP.seaDistance(from, to)).isEqualTo(length);
        assertThat(MAP.withinSail(from, to, length - 1)).isFalse();
        Map<Hex, Integer> back = model.sailFrom(model.at(to));
        List<Hex> middle =
            model.ocean.stream()
                .filter(h -> out.get(h) + back.get(h) == length + 1)
                .filter(h -> Math.abs(out.get(h) - back.get(h)) <= 1)
                .toList();
        Map<Hex, Integer> drift = ReferenceMap.steps(middle, model.ocean::contains);
        int least = coast.stream().mapToInt(t -> crossing(drift, model.at(t))).min().orElseThrow();
        assertThat(ReferenceMap.listOf(MAP.halfway(from, to)))
            .isEqualTo(coast.stream().filter(t -> crossing(drift, model.at(t)) == least).toList());
      }
    }
  }

  private static int crossing(Map<Hex, Integer> steps, Hex port) {
    return port.around().stream()
        .filter(steps::containsKey)
        .mapToInt(steps::get)
        .min()
        .orElseThrow();
  }

  @Test
  void theCentreOfAFlowerIsItsHub() {
    MAP.generateIsland(1, 6, 1, 0, 0, 1, 0, 0);
    assertThat(MAP.centre()).isEqualTo(MAP.lake(1).get(0)).isEqualTo(4);
  }

  @Test
  void shallowsKeepTheirOrderWhenTheCoastChanges() {
    IslandTest.island(MAP, 1, 4);
    List<Integer> before = new ArrayList<>(ReferenceMap.listOf(MAP.shallows(9)));
    MAP.addLand(before.get(3));
    List<Integer> after = new ArrayList<>(ReferenceMap.listOf(MAP.shallows(9)));
    before.retainAll(after);
    after.retainAll(before);
    assertThat(after).hasSizeGreaterThan(15).isEqualTo(before);
    assertThat(ReferenceMap.listOf(MAP.shallows(10)))
        .isNotEqualTo(ReferenceMap.listOf(MAP.shallows(9)));
  }

  @Test
  void refusesBadArguments() {
    MAP.startTrial();
    refused(() -> MAP.neighbours(1), "there is no map yet");
    refused(MAP::centre, "there is no map yet");
    IslandTest.island(MAP, 1, 4);
    int lair = MAP.inlandSites().get(0);
    refused(() -> MAP.distance(1, 41), "there is no tile 41: they run from 1 to 40");
    refused(() -> MAP.inLine(0, 1), "there is no tile 0");
    refused(() -> MAP.inLine(1, -1), "`reach` can't be negative");
    refused(() -> MAP.step(1, 7), "there is no direction 7");
    refused(() -> MAP.realm(5), "there is no realm 5");
    refused(() -> MAP.lake(5), "there is no lake 5");
    refused(() -> MAP.seaDistance(1, lair), "is not on the coast");
    refused(() -> MAP.halfway(1, 1), "no halfway point");
    refused(() -> MAP.raise(lair), "only a lake can rise");
    for (int spot : new int[] {Integer.MIN_VALUE, -500, 0, 16 * 32 + 16, 1024 + 500}) {
      refused(() -> MAP.addLand(spot), "land can't be added");
    }
    assertThat(MAP.inLine(1, Integer.MAX_VALUE).size()).isLessThan(20);
    refused(
        () -> {
          for (int word = 0; word < 300; word++) {
            MAP.addLand(MAP.shallows(word).get(0));
          }
        },
        "more than 250 tiles");
  }

  private static void refused(Runnable call, String words) {
    assertThatThrownBy(call::run).isInstanceOf(LibraryException.class).hasMessageContaining(words);
  }

  @Test
  void allocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    useEverything(0);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int word = 0; word < 2000; word++) {
      useEverything(word);
    }
    // The JVM's own compiler may account for a few bytes. Any object in a trial would be 32,000.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8000);
  }

  private static void useEverything(int word) {
    IslandTest.island(MAP, word, 2 + word % 7);
    MAP.addLand(MAP.shallows(word).get(0));
    MAP.raise(MAP.lake(1).get(0));
    MAP.inLine(MAP.centre(), 3);
    MAP.halfway(MAP.coast().get(0), MAP.coast().get(9));
  }

  @Test
  void isFoundAsAService() {
    assertThat(ServiceLoader.load(Library.class)).extracting(Library::name).contains("hexmap");
  }
}
