package oddsmith.engine.sampler;

import java.util.Arrays;
import java.util.List;
import oddsmith.engine.exact.mdp.PolicyCursor;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.OptionList;
import oddsmith.engine.runtime.OptionWorth;

/** Makes the choices of the seats that play {@code best}, as the exact evaluator does. */
record PolicyChooser(PolicyCursor cursor) implements Chooser {
  @Override
  public void narrow(int seat, OptionList options) {
    options.follow(cursor, seat);
  }

  @Override
  public List<OptionWorth> lastWorths() {
    return Arrays.stream(cursor.lastWorths())
        .mapToObj(mean -> OptionWorth.exact(cursor.lastGoal(), mean))
        .toList();
  }
}
