package oddsmith.engine.codegen;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Emits the random streams, one for each name. They are counter-based (Salmon, Moraes, Dror and
 * Shaw, "Parallel Random Numbers: As Easy as 1, 2, 3", 2011): word n is a hash of the key of the
 * trial or luck block, the name, and n. Each stream's position is a field of the class where it can
 * be. With very many streams or recursive luck blocks, the machine keeps a stack of counters.
 */
final class StreamEmitter {
  /** So that the code that starts them all is short enough for HotSpot to compile. */
  private static final int MOST_IN_FIELDS = 200;

  private static final int MOST_BLOCKS_WITH_FIELDS = 100;

  private final Map<String, Integer> numbers = new LinkedHashMap<>();
  private final boolean inFields;
  private final boolean salted;
  private int blocks;

  /** Null unless there are luck blocks, and their streams are in fields. */
  private @Nullable LuckScopes scopes;

  StreamEmitter(List<Routine> routines, Routine entry, boolean salted) {
    this.salted = salted;
    for (Routine routine : routines) {
      Walk.statements(routine.body(), this::survey);
    }
    boolean few = numbers.size() <= MOST_IN_FIELDS;
    if (few && blocks > 0 && blocks <= MOST_BLOCKS_WITH_FIELDS) {
      LuckScopes found = new LuckScopes(routines, entry);
      scopes = found.anyBlockRecurs() ? null : found;
    }
    inFields = few && (blocks == 0 || scopes != null);
  }

  private void survey(Stmt statement) {
    blocks += statement instanceof Stmt.Luck ? 1 : 0;
    String name = Effects.of(statement).stream();
    if (name != null) {
      numbers.putIfAbsent(name, numbers.size());
    }
  }

  int count() {
    return numbers.size();
  }

  /** Declares the fields, and the methods that open and close each luck block. */
  void declare(ClassWriter writer, ClassBuilder owner) {
    if (inFields) {
      numbers.keySet().forEach(name -> writer.visitField(0, field(name), "J", null, null));
    }
    LuckScopes known = scopes;
    if (known == null) {
      return;
    }
    for (LuckScopes.Scope block : known.blocks()) {
      Assembler open = owner.startMethod("open" + block.number, "(J)V", 3);
      Assembler close = owner.startMethod("close" + block.number, "()V", 1);
      List<String> restored =
          block.drawn.stream().filter(name -> known.mustRestore(block, name)).toList();
      for (int i = 0; i <= restored.size(); i++) {
        String field = i == restored.size() ? "luck" : field(restored.get(i));
        String kept = field + "Outside" + block.number;
        writer.visitField(0, kept, "J", null, null);
        open.machine().get(field, "J").put(kept, "J");
        close.machine().get(kept, "J").put(field, "J");
      }
      start(open.machine().loadLong(1).put("luck", "J"), 1, block.drawn);
      owner.finishMethod(open.op(Opcodes.RETURN));
      owner.finishMethod(close.op(Opcodes.RETURN));
    }
  }

  /** Starts the streams afresh, from the trial's key in this slot. */
  void startTrial(Assembler asm, int keySlot) {
    if (blocks > 0 || !inFields) {
      asm.machine().loadLong(keySlot).call("startLuck", "(J)V");
    }
    if (inFields) {
      start(asm, keySlot, scopes == null ? numbers.keySet() : scopes.trial.drawn);
    } else {
      asm.machine().call("startStreams", "()V");
    }
  }

  private void start(Assembler asm, int keySlot, Collection<String> names) {
    for (String name : names) {
      asm.machine().loadLong(keySlot).pushLong(SplitMix64.hash(name)).op(Opcodes.LADD);
      asm.put(field(name), "J");
    }
  }

  /** Enters a luck block. The machine and the block's key are on the stack. */
  void open(Assembler asm, Stmt.Luck block) {
    asm.call(scopes == null ? "enterLuck" : "open" + scopes.of(block).number, "(J)V");
  }

  void close(Assembler asm, Stmt.Luck block) {
    asm.machine().call(scopes == null ? "leaveLuck" : "close" + scopes.of(block).number, "()V");
  }

  void pushNextWord(Assembler asm, String name) {
    pushNextPosition(asm, name).callStatic(Assembler.DICE, "word", "(J)J");
  }

  /** Moves the stream on by a word, and pushes what that word is mixed from. */
  Assembler pushNextPosition(Assembler asm, String name) {
    return inFields
        ? advance(asm.machine().pushLong(SplitMix64.GOLDEN), name)
        : pushPosition(asm, name, () -> asm.push(1));
  }

  /** Moves the stream on by a number of words, 1 or 0, and pushes where it then is. */
  Assembler pushPosition(Assembler asm, String name, Runnable pushWords) {
    asm.machine();
    if (inFields) {
      pushWords.run();
      asm.op(Opcodes.I2L).op(Opcodes.LNEG).pushLong(SplitMix64.GOLDEN).op(Opcodes.LAND);
      return advance(asm, name);
    }
    asm.push(numberOf(name)).pushLong(SplitMix64.hash(name));
    pushWords.run();
    return addSalt(asm.call("nextPosition", "(IJI)J"));
  }

  private Assembler advance(Assembler asm, String name) {
    asm.get(field(name), "J").op(Opcodes.LADD).op(Opcodes.DUP2_X1).put(field(name), "J");
    return addSalt(asm);
  }

  /** Every word comes this way, so a new salt changes all streams, in any luck block, at once. */
  private Assembler addSalt(Assembler asm) {
    return salted ? asm.get("salt", "J").op(Opcodes.LADD) : asm;
  }

  private int numberOf(String name) {
    return Objects.requireNonNull(numbers.get(name));
  }

  private String field(String name) {
    return "stream" + numberOf(name);
  }
}
