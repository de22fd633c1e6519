package oddsmith.engine.optimiser;

import java.util.List;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.Stmt;

/**
 * How much the optimiser may lengthen a program, in estimated bytes. The larger the program, the
 * less: its code overflows the instruction cache, and HotSpot takes seconds over it.
 *
 * @param longestInlined the longest routine that is inlined
 * @param longestUnrolled the most that one loop may become
 * @param listTurns the most turns of a loop that is unrolled though it may end sooner
 * @param clones the room for routines that are specialised to constant arguments
 */
record GrowthLimits(int longestInlined, int longestUnrolled, int listTurns, int clones) {
  /** A routine this short is little more than its call. */
  static final int TINY = 200;

  static final GrowthLimits LEAST = new GrowthLimits(TINY, TINY, 0, 0);

  private static final int SMALL_PROGRAM = 4_000;
  private static final int MEDIUM_PROGRAM = 30_000;

  /** What a routine that is too long for one method anyway may still grow by. */
  private static final int ONCE_OUTLINED = 3_000;

  private static final int LONGEST_SEARCHED = 20_000;

  static GrowthLimits forProgram(int size) {
    if (size > MEDIUM_PROGRAM) {
      return new GrowthLimits(600, 400, 0, 0);
    }
    return new GrowthLimits(
        size <= SMALL_PROGRAM ? SMALL_PROGRAM : 2_500, 1_500, 6, 2 * MEDIUM_PROGRAM);
  }

  /** Whether a pass that takes quadratic time can afford to go through this body. */
  static boolean canSearch(List<Stmt> body) {
    return CodeSize.of(body) <= LONGEST_SEARCHED;
  }

  /** How much a routine of this size may grow. Being cut into parts would undo the gain. */
  static int roomIn(int size) {
    return size > CodeSize.LONGEST_METHOD ? ONCE_OUTLINED : CodeSize.LONGEST_METHOD - size;
  }
}
