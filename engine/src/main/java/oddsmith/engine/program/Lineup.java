package oddsmith.engine.program;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * How each seat played, as a result states it. It is read from the settings, which a stored run
 * keeps. It is empty for a scenario that has no choice.
 *
 * @param forAll the setting {@code plays}, unless no seat follows it
 * @param seats the settings of single seats
 * @param thinkTrials the setting, if some seat thinks
 */
public record Lineup(@Nullable Setting forAll, List<Setting> seats, @Nullable Setting thinkTrials) {
  public static final Lineup NONE = new Lineup(null, List.of(), null);
  private static final String VARIES = "plays as shown";

  public static Lineup of(List<Setting> settings, Set<String> read) {
    List<Setting> own =
        settings.stream()
            .filter(one -> one.kind() == Setting.Kind.PLAY && read.contains(one.name()))
            .toList();
    return new Lineup(
        own.stream().filter(one -> isPlay(one) && !isOfOneSeat(one)).findFirst().orElse(null),
        own.stream().filter(Lineup::isOfOneSeat).toList(),
        own.stream().filter(one -> !isPlay(one)).findFirst().orElse(null));
  }

  private static boolean isPlay(Setting setting) {
    return setting.type().equals(Play.TYPE);
  }

  /** Whether it is such as {@code plays[2]}. */
  public static boolean isOfOneSeat(Setting setting) {
    return setting.kind() == Setting.Kind.PLAY && setting.name().endsWith("]");
  }

  /** "Seat 2" or "Attacker", for the setting of one seat. */
  static String seatOf(Setting setting) {
    String key = setting.name().replaceAll(".*\\[|]", "");
    return key.matches("-?\\d+") ? "Seat " + key : Spelling.inWords(key);
  }

  public boolean isEmpty() {
    return forAll == null && seats.isEmpty();
  }

  private List<Setting> plays() {
    return Stream.concat(Stream.ofNullable(forAll), seats.stream()).toList();
  }

  private boolean has(Play play) {
    return plays().stream().anyMatch(one -> Play.of(one.value()) == play);
  }

  /** As {@code --set} takes it: {@code plays=best,plays[2]=habit}. */
  public String written() {
    List<Setting> stated = new ArrayList<>(plays());
    stated.removeIf(
        one -> forAll != null && isOfOneSeat(one) && one.value().equals(forAll.value()));
    stated.addAll(Stream.ofNullable(thinkTrials).toList());
    return stated.stream()
        .map(one -> one.name() + "=" + one.value())
        .collect(Collectors.joining(","));
  }

  public String sentence() {
    return sentence(List.of(this));
  }

  /**
   * "Seat 1 plays best, and seat 2 plays by habit." Where a seat doesn't play alike in all these,
   * it plays "as shown".
   */
  public static String sentence(Collection<Lineup> all) {
    List<Lineup> lineups = all.stream().filter(one -> !one.isEmpty()).toList();
    Map<String, String> bySeat = new LinkedHashMap<>();
    for (Lineup lineup : lineups) {
      for (Setting seat : lineup.seats) {
        bySeat.computeIfAbsent(
            seatOf(seat), name -> manner(lineups, one -> one.settingOf(seat.name())));
      }
    }
    // The seats are listed in full unless each that is listed was singled out.
    if (lineups.stream()
        .anyMatch(one -> one.forAll != null && one.seats.stream().allMatch(Setting::changed))) {
      bySeat.put("Any other seat", manner(lineups, Lineup::forAll));
    }
    if (bySeat.isEmpty()) {
      return "";
    }
    Set<String> manners = new HashSet<>(bySeat.values());
    List<String> clauses = new ArrayList<>();
    bySeat.forEach(
        (seat, manner) ->
            clauses.add(
                (clauses.isEmpty()
                        ? seat
                        : seat.replaceFirst("^Seat ", "seat ").replaceFirst("^Any ", "any "))
                    + " "
                    + manner));
    boolean guesses = lineups.stream().anyMatch(one -> one.has(Play.BEST) && one.has(Play.THINK));
    return (manners.size() == 1
            ? "Every seat " + manners.iterator().next()
            : String.join("; ", clauses))
        + "."
        + thought(lineups)
        + (guesses ? " A seat that plays best plans as if one that thinks played best too." : "");
  }

  private @Nullable Setting settingOf(String seat) {
    return seats.stream().filter(one -> one.name().equals(seat)).findFirst().orElse(forAll);
  }

  private static String manner(List<Lineup> lineups, Function<Lineup, @Nullable Setting> which) {
    List<Play> plays =
        lineups.stream()
            .map(which)
            .filter(Objects::nonNull)
            .map(one -> Play.of(one.value()))
            .distinct()
            .toList();
    if (plays.size() != 1) {
      return VARIES;
    }
    return switch (plays.get(0)) {
      case RANDOM -> "chooses at random";
      case HABIT -> "plays by habit";
      case THINK -> "thinks ahead";
      case BEST -> "plays best";
    };
  }

  private static String thought(List<Lineup> lineups) {
    List<Integer> trials =
        lineups.stream()
            .map(Lineup::thinkTrials)
            .filter(Objects::nonNull)
            .map(one -> one.value().scalar())
            .distinct()
            .toList();
    return trials.size() == 1
        ? " Thinking tries each option in up to " + Spelling.counted(trials.get(0), "game") + "."
        : "";
  }
}
