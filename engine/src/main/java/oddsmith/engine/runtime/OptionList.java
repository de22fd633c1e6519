package oddsmith.engine.runtime;

import java.util.Objects;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/** The options of the choice that a machine has stopped at: a view of a list in its memory. */
public final class OptionList {
  private final int[] memory;
  private @Nullable Object choice;
  private int list;
  private int items;

  OptionList(int[] memory) {
    this.memory = memory;
  }

  /** Points it at a {@link Stmt.Choose}, whose places are at these addresses. */
  OptionList at(Object statement, int listAddress, int itemsAddress) {
    choice = statement;
    list = listAddress;
    items = itemsAddress;
    return this;
  }

  public Stmt.Choose choice() {
    return (Stmt.Choose) Objects.requireNonNull(choice);
  }

  public Decision decision() {
    return choice().decision();
  }

  public int size() {
    return memory[list];
  }

  /** The option at an index from 0. */
  public int get(int index) {
    return memory[list + 1 + index];
  }

  /** What the option at an index stands for. */
  public Datum valueAt(int index) {
    return decision()
        .valueOf(get(index), choice().items() == null ? null : at -> memory[items + at]);
  }

  /** A cell by its distance from the start of the list, for what a pass has laid after that. */
  public int cell(int offset) {
    return memory[list + offset];
  }

  /** Lets a solved policy narrow the list in place. */
  public void follow(ChoiceInstruction.Policy policy, int seat) {
    policy.narrow(seat, memory, list);
  }

  public void keepOnly(int index) {
    memory[list + 1] = get(index);
    shorten(1);
  }

  /** Keeps so many of the options, which stand in the array in their order from {@code from} on. */
  public void keep(int[] kept, int from, int count) {
    for (int i = 0; i < count; i++) {
      memory[list + 1 + i] = kept[from + i];
    }
    shorten(count);
  }

  private void shorten(int size) {
    for (int unused = memory[list]; unused > size; unused--) {
      memory[list + unused] = 0;
    }
    memory[list] = size;
  }
}
