package oddsmith.engine.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class IntListTest {
  private final IntList list = new IntList(3);

  @Test
  void aShorterCopyLeavesNothingOfTheLongerOne() {
    list.copyFrom(new int[] {1, 2, 3, 4}, 0, 4);
    list.copyFrom(new int[] {5, 6, 7}, 1, 2);

    assertThat(written(5)).containsExactly(9, 6, 7, 0, 0, 0, 9);
  }

  @Test
  void aClearedListLeavesNothingOfItsItems() {
    list.add(1);
    list.add(2);
    list.clear();
    list.add(3);

    assertThat(written(3)).containsExactly(9, 3, 0, 0, 9);
  }

  private int[] written(int count) {
    int[] cells = new int[count + 2];
    Arrays.fill(cells, 9);
    list.copyTo(cells, 1, count);
    return cells;
  }
}
