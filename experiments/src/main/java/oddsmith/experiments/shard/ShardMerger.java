package oddsmith.experiments.shard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Answers;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.Histogram;
import oddsmith.experiments.sampling.Tally;
import oddsmith.experiments.shard.ShardContents.StoredSetting;
import oddsmith.experiments.store.StoredFile;
import oddsmith.experiments.sweep.Sweep;
import org.jspecify.annotations.Nullable;

/** Adds up shards one at a time, holding each against the first. */
final class ShardMerger {
  private static final Pattern SPACE = Pattern.compile(" ");
  private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,18}");

  /** Something that all the shards of a set agree on, and what it is called when they don't. */
  private record Shared(Function<ShardContents, Object> part, String otherwise) {}

  private static final List<Shared> SHARED =
      List.of(
          new Shared(ShardContents::version, "another release"),
          new Shared(ShardContents::pack, "another pack, or another version of it"),
          new Shared(ShardContents::scenario, "another scenario"),
          new Shared(ShardContents::seed, "another seed"),
          new Shared(ShardContents::trials, "another number of trials"),
          new Shared(ShardContents::shards, "another number of shards"),
          new Shared(ShardContents::axes, "another sweep"),
          new Shared(ShardContents::settings, "other settings"),
          new Shared(ShardContents::wanted, "another choice of reports"),
          new Shared(ShardContents::points, "other settings"));

  private final StoredFile firstFile;
  private final ShardContents first;
  private final String[] files;
  private final List<Totals> points = new ArrayList<>();
  private final Map<String, Set<Integer>> countedValues = new HashMap<>();

  /** What the shards so far hold for one point. */
  private record Totals(Map<String, Report> reports, Tally tally, Map<Figure, Support> supports) {}

  /** A text of the file, whose words are numbers. */
  private record Line(StoredFile file, String path, List<String> words) {
    Line(StoredFile file, String path, String text) {
      this(file, path, List.of(SPACE.split(text, -1)));
    }

    long number(String word, long least, long most) {
      long number = WHOLE.matcher(word).matches() ? Long.parseLong(word) : least - 1;
      if (number < least || number > most) {
        throw file.damaged("`" + path + "` can't hold `" + word + "`");
      }
      return number;
    }

    int value(String word, @Nullable Type type) {
      Range values = TypeCodec.valuesOf(type);
      return (int) number(word, values.low(), values.high());
    }

    Figure figure(Map<String, Report> reports) {
      Report report = reports.get(words.get(0));
      if (report == null || words.size() < 2) {
        throw file.wrong(path, "a report's name and key, then its numbers");
      }
      Figure figure = new Figure(report, value(words.get(1), report.keyType()));
      if (!figure.keyValue().map(TypeCodec::isSound).orElse(true)) {
        throw file.damaged("`" + path + "` can't hold `" + words.get(1) + "`");
      }
      return figure;
    }

    <T> List<T> pick(List<T> all) {
      return words.stream()
          .filter(word -> !word.isEmpty())
          .map(word -> all.get((int) number(word, 0, all.size() - 1L)))
          .toList();
    }
  }

  ShardMerger(StoredFile file) {
    firstFile = file;
    first = file.as(ShardContents.class);
    files = new String[(int) file.within("shards", first.shards(), 1, Shard.MOST)];
    file.within("trials", first.trials(), 1, RunOptions.MOST_TRIALS);
    file.require(!first.points().isEmpty(), "points", "a list that isn't empty");
    List<Report> all = first.reports().stream().map(report -> report.decode(file)).toList();
    for (ShardContents.Point point : first.points()) {
      String path = "points[" + (points.size() + 1) + "]";
      Map<String, Report> byName = new LinkedHashMap<>();
      Set<Integer> indexes = new HashSet<>();
      for (Report report : new Line(file, path + ".reports", point.reports()).pick(all)) {
        boolean isNew = byName.put(report.name(), report) == null && indexes.add(report.index());
        file.require(isNew, path + ".reports", "different reports");
      }
      file.require(
          point.values().size() == first.axes().size(),
          path + ".values",
          "one for each of the `axes`");
      points.add(new Totals(byName, new Tally(), new HashMap<>()));
    }
    add(file, first);
  }

  void add(StoredFile file) {
    add(file, file.as(ShardContents.class));
  }

  private void add(StoredFile file, ShardContents contents) {
    for (Shared shared : SHARED) {
      Object own = shared.part().apply(contents);
      Object wanted = shared.part().apply(first);
      if (!own.equals(wanted)) {
        String detail = own instanceof List ? "" : " (" + own + ", not " + wanted + ")";
        throw new DiagnosticException(
            "`%s` doesn't belong with `%s`: it is from %s"
                .formatted(file.name(), firstFile.name(), shared.otherwise() + detail));
      }
    }
    Shard shard =
        new Shard((int) file.within("shard", contents.shard(), 1, files.length), files.length);
    if (files[shard.number() - 1] != null) {
      throw new DiagnosticException(
          "shard %s is given twice: as `%s` and as `%s`"
              .formatted(shard, files[shard.number() - 1], file.name()));
    }
    files[shard.number() - 1] = file.name();
    if (contents.focus() != null) {
      contents.focus().addCountedTo(countedValues);
    }
    for (int point = 0; point < points.size(); point++) {
      Set<Figure> counted = new HashSet<>();
      for (Line line : lines(file, "counts", contents.counts(), point)) {
        Figure figure = count(line, points.get(point), shard.size(first.trials()));
        file.require(counted.add(figure), line.path(), "the only line of its figure");
      }
      if (contents.supports() != null) {
        for (Line line : lines(file, "supports", contents.supports(), point)) {
          readSupport(line, points.get(point));
        }
      }
    }
  }

  private static List<Line> lines(StoredFile file, String key, List<List<String>> all, int point) {
    file.require(point < all.size(), key, "a list for each of the `points`");
    List<String> texts = all.get(point);
    return IntStream.range(0, texts.size())
        .mapToObj(i -> new Line(file, key + "[" + (point + 1) + "][" + (i + 1) + "]", texts.get(i)))
        .toList();
  }

  private static Figure count(Line line, Totals totals, long trials) {
    Figure figure = line.figure(totals.reports());
    Histogram histogram = totals.tally().histogram(figure);
    long left = trials;
    for (String word : line.words().subList(2, line.words().size())) {
      int colon = Math.max(0, word.indexOf(':'));
      int value = line.value(word.substring(0, colon), figure.report().type());
      long count = line.number(word.substring(colon + 1), 1, left);
      histogram.add(value, count);
      left -= count;
    }
    return figure;
  }

  private static void readSupport(Line line, Totals totals) {
    List<String> words = line.words();
    line.file().require(words.size() == 5, line.path(), "a figure, its range and its step");
    Support support =
        new Support(
            line.value(words.get(2), Type.INT),
            line.value(words.get(3), Type.INT),
            line.number(words.get(4), 0, Long.MAX_VALUE));
    totals.supports().put(line.figure(totals.reports()), support);
  }

  Merged result() {
    List<Shard> missing =
        IntStream.rangeClosed(1, files.length)
            .filter(number -> files[number - 1] == null)
            .mapToObj(number -> new Shard(number, files.length))
            .toList();
    if (!missing.isEmpty()) {
      String list = Spelling.list(missing, "and");
      throw new DiagnosticException(
          missing.size() == 1
              ? "shard " + list + " is missing"
              : "shards " + list + " are missing");
    }
    List<Setting> settings = first.settings().stream().map(one -> one.decode(firstFile)).toList();
    List<Sweep.Point> merged = new ArrayList<>();
    for (ShardContents.Point point : first.points()) {
      Line places =
          new Line(firstFile, "points[" + (merged.size() + 1) + "].settings", point.settings());
      Set<String> read =
          places.pick(first.settings()).stream()
              .filter(StoredSetting::read)
              .map(StoredSetting::name)
              .collect(Collectors.toSet());
      merged.add(
          new Sweep.Point(
              point.values(), run(points.get(merged.size()), places.pick(settings), read)));
    }
    Focus focus =
        first.focus() == null
            ? Focus.NONE
            : first.focus().decode(first, countedValues, points.get(0).reports(), firstFile);
    return new Merged(new Sweep(first.axes(), merged), first.caveats(), focus);
  }

  private Run run(Totals totals, List<Setting> settings, Set<String> read) {
    Optional<Diagnostic> excess = totals.tally().excess();
    if (excess.isPresent()) {
      throw new DiagnosticException(excess.get().message());
    }
    List<Report> declared = List.copyOf(totals.reports().values());
    Function<Figure, Support> supports =
        one -> totals.supports().getOrDefault(one, Support.UNKNOWN);
    return new Run(
        first.pack(),
        first.scenario(),
        first.title(),
        Run.Method.SAMPLED,
        first.trials(),
        first.seed(),
        settings,
        read,
        declared,
        first.goal() == null ? null : first.goal().decode(totals.reports(), firstFile),
        Run.withUnreached(
            declared, totals.tally().summaries(first.trials(), supports), first.trials()),
        0,
        false,
        List.of(),
        Answers.NONE);
  }
}
