package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.contest.Contest;
import oddsmith.experiments.contest.Sides;
import oddsmith.reports.printouts.JsonParts.Score;

/** A contest of like against like, as JSON. */
record ContestJson(
    List<Side> sides,
    Map<String, String> where,
    boolean exact,
    Score firstSide,
    List<Place> ranking,
    Score mixAtWorst) {

  record Side(String setting, String figure) {}

  record Place(
      Object value,
      int highestRank,
      int lowestRank,
      Score score,
      Map<String, Score> against,
      List<Object> dominatedBy,
      Score mix) {}

  static ContestJson of(Contest contest) {
    Map<String, String> where = new LinkedHashMap<>();
    contest.where().changes().forEach(change -> where.put(change.target(), change.value()));
    Sides sides = contest.sides();
    return new ContestJson(
        List.of(
            new Side(sides.first(), sides.firstGoal().name()),
            new Side(sides.second(), sides.secondGoal().name())),
        where,
        contest.isExact(),
        new Score(contest.firstSide()),
        IntStream.range(0, contest.standings().size()).mapToObj(i -> place(contest, i)).toList(),
        new Score(contest.floor()));
  }

  private static Place place(Contest contest, int row) {
    Contest.Standing own = contest.standings().get(row);
    Map<String, Score> against = new LinkedHashMap<>();
    for (int column = 0; column < contest.standings().size(); column++) {
      against.put(
          contest.standings().get(column).value().written(),
          new Score(contest.scores().get(row).get(column)));
    }
    return new Place(
        own.value().plain(),
        own.highestRank(),
        own.lowestRank(),
        new Score(own.score()),
        against,
        own.dominatedBy().stream().map(Datum::plain).toList(),
        new Score(own.weight()));
  }
}
