package oddsmith.engine.program;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.Sha256;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A SHA-256 of all in a program that decides its trials. Two programs with one digest are step for
 * step the same, which no number of trials could show.
 *
 * <p>Records are read by reflection, so a new node or field counts unless it is left out here. Only
 * what words results, errors and traces is left out. Anything unknown makes the digest unique.
 */
public final class ProgramDigest {
  /** Looking these up is much slower than calling them. */
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
        }
      };

  private final Sha256 hash = new Sha256();

  /** Variables and the like are numbered as they are met, since only their identity matters. */
  private final IdentityHashMap<Object, Integer> identities = new IdentityHashMap<>();

  /** So are classes, and types by their digests, since they recur and are long. */
  private final Map<String, Integer> words = new HashMap<>();

  private final IdentityHashMap<Type, String> types;
  private final Deque<Routine> unread = new ArrayDeque<>();

  private final boolean readsTraces;

  private ProgramDigest(IdentityHashMap<Type, String> types, boolean readsTraces) {
    this.readsTraces = readsTraces;
    this.types = types;
  }

  public static String of(Program program) {
    return of(program, false);
  }

  /** With the steps that only a trace takes, which may count against an analysis's budget. */
  public static String withTraces(Program program) {
    return of(program, true);
  }

  private static String of(Program program, boolean readsTraces) {
    // Looking ahead is not among the steps: it follows from the players and their goal.
    boolean looksAhead = program.players().lookAhead();
    return ofAll(
        readsTraces,
        program.reports(),
        program.entry(),
        looksAhead ? program.players() : null,
        looksAhead ? program.goal() : null);
  }

  /** Of what a query has tallied. How its measures are then worked out doesn't count. */
  public static String of(Query query) {
    List<List<String>> together =
        query.questions().stream()
            .map(question -> question.terms().stream().map(MeasureTerm::name).toList())
            .toList();
    return ofAll(false, query.terms(), together, query.where(), query.by());
  }

  /** Whether no trial can ever differ between the two. */
  public static boolean same(Program one, Program other) {
    return of(one).equals(of(other));
  }

  private static String ofAll(boolean readsTraces, @Nullable Object... parts) {
    return DeepStack.call(
        () -> {
          ProgramDigest digest = new ProgramDigest(new IdentityHashMap<>(), readsTraces);
          digest.addAll(parts);
          while (!digest.unread.isEmpty()) {
            Routine next = digest.unread.remove();
            digest.addAll(next.parameters(), next.storageParameters(), next.result(), next.body());
          }
          return digest.hash.hex();
        });
  }

  private void addAll(@Nullable Object... parts) {
    for (Object part : parts) {
      add(part);
    }
  }

  private void add(@Nullable Object part) {
    if (part == null
        || part instanceof Span
        || part instanceof Fault
        || part instanceof TraceEvent) {
      word("nothing");
    } else if (part instanceof List<?> items) {
      word("list");
      hash.add(items.size());
      items.forEach(this::add);
    } else if (part instanceof Map<?, ?> map) {
      Map<?, ?> sorted = new TreeMap<>(map);
      addAll(List.copyOf(sorted.keySet()), List.copyOf(sorted.values()));
    } else if (part instanceof Type type) {
      word(digestOf(type));
    } else {
      word(part.getClass().getName());
      addContents(part);
    }
  }

  private void addContents(Object part) {
    if (part instanceof Integer number) {
      hash.add(number.intValue());
    } else if (part instanceof Report report) {
      addAll(report.index(), report.name(), report.type(), report.keyType());
    } else if (part instanceof Type.Member member) {
      add(member.name());
    } else if (part instanceof Type.Key key) {
      add(key.type());
    } else if (part instanceof MeasureTerm term) {
      addAll(term.name(), term.kind(), term.value(), term.given());
    } else if (part instanceof Stmt.Traced traced) {
      add(readsTraces ? traced.body() : null);
    } else if (part instanceof Record) {
      addComponents(part);
    } else if (part instanceof TrialValue value) {
      addAll(value.reads(), value.inputs(), value.working(), value.result(), value.type());
    } else if (part instanceof Datum datum) {
      addAll(datum.type(), datum.cells());
    } else if (part instanceof int[] cells) {
      hash.add(cells.length);
      Arrays.stream(cells).forEach(hash::add);
    } else if (part instanceof Enum<?> member) {
      word(member.name());
    } else if (part instanceof String
        || part instanceof Boolean
        || part instanceof Long
        || part instanceof Class
        || part instanceof Method) {
      word(part.toString());
    } else {
      addByIdentity(part);
    }
  }

  private void addByIdentity(Object part) {
    Integer known = identities.putIfAbsent(part, identities.size());
    hash.add(known == null ? -1 : known);
    if (known != null || part instanceof Label) {
      return;
    }
    if (part instanceof Local local) {
      addAll(local.range(), local.type());
    } else if (part instanceof Storage cells) {
      addAll(cells.kind(), cells.size(), cells.contents(), cells.type(), cells.total());
    } else if (part instanceof Hand hand) {
      add(hand.stream());
    } else if (part instanceof Routine routine) {
      unread.add(routine);
    } else {
      word(UUID.randomUUID().toString());
    }
  }

  private void addComponents(Object record) {
    try {
      for (Method accessor : ACCESSORS.get(record.getClass())) {
        add(accessor.invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private String digestOf(Type type) {
    String known = types.get(type);
    if (known == null) {
      ProgramDigest inner = new ProgramDigest(types, readsTraces);
      inner.word(type.getClass().getName());
      inner.addContents(type);
      known = inner.hash.hex();
      types.put(type, known);
    }
    return known;
  }

  private void word(String word) {
    Integer known = words.putIfAbsent(word, words.size());
    if (known == null) {
      hash.add(-1).add(word);
    } else {
      hash.add(known.intValue());
    }
  }
}
