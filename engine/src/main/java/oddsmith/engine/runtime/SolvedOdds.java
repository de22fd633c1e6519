package oddsmith.engine.runtime;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import oddsmith.engine.exact.RoutineMeans;
import oddsmith.engine.exact.RoutineMeans.Answer;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.SettingBinder;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * The answers to {@code odds} and {@code average} that all the machines of one compiled program
 * share. Two machines share an answer only if they agree on every setting that its rule reads.
 */
public final class SolvedOdds {
  /** Past this many cells all is forgotten, so that memory is bounded. */
  private static final int MOST_CELLS = 1 << 20;

  /** About what an entry takes besides its key. */
  private static final int CELLS_IN_AN_ENTRY = 32;

  private final Map<Routine, Set<Storage>> settingsRead = new ConcurrentHashMap<>();
  private final Map<Question, Answer> answers = new HashMap<>();
  private int cells;

  /**
   * A routine that one machine asks about.
   *
   * @param settings the values of the settings that it reads
   * @param solver of the routine with those as constants
   */
  record Subject(Routine routine, Map<Storage, Datum> settings, RoutineMeans solver) {}

  private record Question(Routine routine, Map<Storage, Datum> settings, IntBuffer key) {}

  Subject subject(Stmt.Solve solve, Map<Storage, Datum> settings) {
    Routine routine = solve.routine();
    Map<Storage, Datum> read = new HashMap<>(settings);
    if (!read.isEmpty()) {
      read.keySet()
          .retainAll(settingsRead.computeIfAbsent(routine, r -> SettingBinder.readBy(r.body())));
    }
    return new Subject(
        routine, read, new RoutineMeans(SettingBinder.bind(routine, read), solve.span()));
  }

  /** The key is kept. It holds the numbers, then the contents of the places, then the scale. */
  Answer answer(Subject subject, int[] key) {
    Question question = new Question(subject.routine(), subject.settings(), IntBuffer.wrap(key));
    Answer answer = recall(question);
    if (answer == null) {
      answer = solve(subject, key);
      remember(question, answer, key.length);
    }
    return answer;
  }

  private synchronized @Nullable Answer recall(Question question) {
    return answers.get(question);
  }

  private synchronized void remember(Question question, Answer answer, int keySize) {
    if (cells > MOST_CELLS) {
      answers.clear();
      cells = 0;
    }
    answers.put(question, answer);
    cells += CELLS_IN_AN_ENTRY + keySize;
  }

  private static Answer solve(Subject subject, int[] key) {
    Routine routine = subject.routine();
    int at = routine.parameters().size();
    int[] values = Arrays.copyOf(key, at);
    int[][] contents = new int[routine.storageParameters().size()][];
    for (int i = 0; i < contents.length; i++) {
      contents[i] = Arrays.copyOfRange(key, at, at + routine.storageParameters().get(i).size());
      at += contents[i].length;
    }
    return subject.solver().solve(values, contents, key[at]);
  }
}
