package oddsmith.engine.sheet;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.types.Type;

/** Finds an enum's members by label or name: as written, or else in any case and punctuation. */
public final class MemberLabels {
  private static final Pattern NOT_PART_OF_A_NAME =
      Pattern.compile("[\\p{M}\\s_'.,;/!?:\"()]|(?<=\\p{L})-");

  private final Type.EnumType type;
  private final Map<String, List<Integer>> byLabel = new HashMap<>();
  private final Map<String, List<Integer>> byName = new HashMap<>();
  private final Map<String, List<Integer>> byKey = new HashMap<>();

  public MemberLabels(Type.EnumType type) {
    this.type = type;
    for (int place = 0; place < type.members().size(); place++) {
      add(byLabel, type.members().get(place).label(), place);
      add(byName, type.members().get(place).name(), place);
    }
  }

  private static void add(Map<String, List<Integer>> index, String text, int place) {
    List<Integer> places = index.computeIfAbsent(text, unused -> new ArrayList<>());
    if (!text.isEmpty() && !places.contains(place)) {
      places.add(place);
    }
  }

  public Type.EnumType type() {
    return type;
  }

  /** The place of the one member that the text can mean. */
  public OptionalInt find(String text) {
    List<Integer> places = candidates(text);
    return places.size() == 1 ? OptionalInt.of(places.get(0)) : OptionalInt.empty();
  }

  /** The places of all that it can mean. */
  public synchronized List<Integer> candidates(String text) {
    List<Integer> exact = byLabel.getOrDefault(text, byName.getOrDefault(text, List.of()));
    if (exact.size() == 1) {
      return exact;
    }
    // Most sheets spell each label as its enum does, and never need this index.
    if (byKey.isEmpty()) {
      for (int place = 0; place < type.members().size(); place++) {
        add(byKey, key(type.members().get(place).label()), place);
        add(byKey, key(type.members().get(place).name()), place);
      }
    }
    return byKey.getOrDefault(key(text), List.of());
  }

  public List<String> labels() {
    return type.members().stream().map(Type.Member::label).toList();
  }

  private static String key(String text) {
    String plain =
        Normalizer.normalize(Typeset.plain(text), Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .replace("&", "and");
    return NOT_PART_OF_A_NAME.matcher(plain).replaceAll("");
  }
}
