package oddsmith.engine.exact.mdp;

import java.util.stream.IntStream;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.program.Goal;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;

/** The errors for a loop that has no best play. */
final class NoAnswerErrors {
  private NoAnswerErrors() {}

  static Diagnostic of(StrategyIteration.NoAnswer cause, StateSpace space, Goal goal) {
    Span loop = place(cause.loop, space);
    String report = "`" + goal.report().name() + "`";
    String think = "use `--set plays=think`, or let just one seat play `best`";
    return switch (cause.reason) {
      case NEVER_ENDS ->
          Diagnostic.error(loop, "this loop may never end")
              .note("play can come to a state that no choice leads out of")
              .help("give it a way out of every state, or a limit on its turns");
      case PAYS_FOR_EVER ->
          Diagnostic.error(loop, "there is no best play: it pays to go round this loop for ever")
              .see(goal.span(), report + " gets better with every turn")
              .help("give the loop a limit on its turns, or going round it a risk");
      case NOT_OPPOSED ->
          Diagnostic.error(loop, "there is no single best play in this loop")
              .note(
                  "play can come back to the same state, and the seats that choose in it aren't two"
                      + " sides where one's gain in "
                      + report
                      + " is just the other's loss")
              .help(think);
      case STAND_OFF ->
          Diagnostic.error(loop, "there is no single best play in this loop")
              .note("each side does best to wait for the other to move, and may wait for ever")
              .help("make a side move after so many turns; or " + think);
    };
  }

  /** The innermost loop of the rules that holds all of a component. */
  private static Span place(Subgraph loop, StateSpace space) {
    int[] steps =
        IntStream.range(0, loop.size())
            .map(at -> space.graph.step(loop.node(at)))
            .sorted()
            .toArray();
    Instruction[] instructions = space.cfg.instructions();
    for (int step = steps[0]; step >= 0; step--) {
      if (instructions[step] instanceof LoopHeader head
          && !head.isCounted()
          && head.end() > steps[steps.length - 1]) {
        return head.span();
      }
    }
    return space.cfg.routine().span();
  }
}
