package oddsmith.engine.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.Mixing;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * The streams of random words, one for each name. Word n of a stream is made from the key of the
 * trial or luck block, the hash of the name, and n; all that differs here is where n is kept.
 */
final class Streams {
  private static final int MOST_IN_FIELDS = 24;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final boolean inFields;

  Streams(List<Routine> routines) {
    boolean hasLuck = false;
    for (Routine routine : routines) {
      hasLuck |= Walk.any(routine.body(), Stmt.Luck.class::isInstance);
      Walk.statements(
          routine.body(),
          statement -> {
            String name = drawnFrom(statement);
            if (name != null && numbers.putIfAbsent(name, names.size()) == null) {
              names.add(name);
            }
          });
    }
    inFields = !hasLuck && names.size() <= MOST_IN_FIELDS;
  }

  private static @Nullable String drawnFrom(Stmt statement) {
    if (statement instanceof Stmt.Roll roll) {
      return roll.hand().stream();
    } else if (statement instanceof Stmt.NewLots lots) {
      return lots.hand().stream();
    }
    return statement instanceof Stmt.LibraryCall call && call.rule().rolls()
        ? call.rule().name()
        : null;
  }

  int count() {
    return names.size();
  }

  void declareFields(ClassWriter writer) {
    for (int stream = 0; inFields && stream < names.size(); stream++) {
      writer.visitField(0, field(stream), "J", null, null);
    }
  }

  /** Starts every stream afresh, from the trial's key in this slot. */
  void startTrial(Asm asm, int keySlot) {
    if (!inFields) {
      asm.machine().loadLong(keySlot).put("luck", "J").machine().call("startStreams", "()V");
      return;
    }
    for (int stream = 0; stream < names.size(); stream++) {
      asm.machine()
          .loadLong(keySlot)
          .pushLong(Mixing.hash(names.get(stream)))
          .op(Opcodes.LADD)
          .put(field(stream), "J");
    }
  }

  void pushNextWord(Asm asm, String name) {
    pushNextWord(asm, name, () -> asm.push(1));
  }

  /** Moves the stream on by a number of words, 1 or 0, and pushes the word that it is then at. */
  void pushNextWord(Asm asm, String name, Runnable pushWords) {
    int stream = Objects.requireNonNull(numbers.get(name));
    asm.machine();
    if (inFields) {
      pushWords.run();
      asm.op(Opcodes.I2L)
          .op(Opcodes.LNEG)
          .pushLong(Mixing.GOLDEN)
          .op(Opcodes.LAND)
          .get(field(stream), "J")
          .op(Opcodes.LADD);
      asm.op(Opcodes.DUP2_X1).put(field(stream), "J").callStatic(Asm.DICE, "word", "(J)J");
    } else {
      asm.push(stream).pushLong(Mixing.hash(name));
      pushWords.run();
      asm.call("nextWord", "(IJI)J");
    }
  }

  private static String field(int stream) {
    return "stream" + stream;
  }
}
