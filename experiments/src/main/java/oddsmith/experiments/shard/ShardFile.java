package oddsmith.experiments.shard;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.Version;
import oddsmith.engine.analysis.Support;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.shard.ShardContents.StoredReport;
import oddsmith.experiments.shard.ShardContents.StoredSetting;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.store.Json;
import oddsmith.experiments.store.StoredFile;
import oddsmith.experiments.sweep.Sweep;

/** Writes and reads the file of a shard: its {@link ShardContents}, and a checksum of them. */
public final class ShardFile {
  private static final String KIND = "shard";

  private record Signed(ShardContents contents, String checksum) {}

  private ShardFile() {}

  /** Writes what a shard played, as its slice of this many trials. */
  public static void write(Path file, Shard shard, long trials, Sweep played, Setup setup) {
    Map<StoredSetting, Integer> settings = new LinkedHashMap<>();
    Map<StoredReport, Integer> reports = new LinkedHashMap<>();
    List<ShardContents.Point> points = new ArrayList<>();
    for (Sweep.Point point : played.points()) {
      Run run = point.run();
      Stream<StoredSetting> own =
          run.settings().stream()
              .map(one -> StoredSetting.of(one, run.settingsRead().contains(one.name())));
      points.add(
          new ShardContents.Point(
              point.values(),
              places(own, settings),
              places(run.reports().stream().map(StoredReport::of), reports)));
    }
    Run first = played.points().get(0).run();
    ShardContents contents =
        new ShardContents(
            Json.SCHEMA,
            Version.NUMBER,
            first.pack(),
            KIND,
            shard.number(),
            shard.count(),
            first.scenario(),
            first.title(),
            first.seed(),
            trials,
            setup.caveats(),
            played.axes(),
            setup.reports(),
            List.copyOf(settings.keySet()),
            List.copyOf(reports.keySet()),
            points,
            played.points().stream().map(point -> counts(point.run())).toList(),
            played.points().stream().map(point -> supports(point.run())).toList(),
            ShardContents.StoredGoal.of(first),
            StoredFocus.of(Focus.of(setup, played.runs()), played.runs()));
    Json.write(new Signed(contents, checksum(contents)), file);
  }

  /** Reads a shard and makes sure that it is as it was written. */
  static StoredFile read(Path path) {
    StoredFile file = new StoredFile(path, KIND);
    Map<?, ?> contents = file.as(Map.class);
    Object checksum = contents.remove("checksum");
    if (!checksum(contents).equals(checksum)) {
      throw file.damaged("it has been changed since it was written");
    }
    return file;
  }

  private static <T> String places(Stream<T> items, Map<T, Integer> list) {
    return items
        .map(item -> list.computeIfAbsent(item, unused -> list.size()).toString())
        .collect(Collectors.joining(" "));
  }

  private static List<String> counts(Run run) {
    List<String> lines = new ArrayList<>();
    for (Summary summary : run.summaries()) {
      StringJoiner line = new StringJoiner(" ");
      line.add(summary.figure().report().name()).add(Integer.toString(summary.figure().key()));
      for (int place = 0; place < summary.size(); place++) {
        line.add(summary.value(place) + ":" + summary.weight(place));
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private static List<String> supports(Run run) {
    List<String> lines = new ArrayList<>();
    for (Summary summary : run.summaries()) {
      if (summary.reached()) {
        Support support = summary.support();
        lines.add(
            String.join(
                " ",
                summary.figure().report().name(),
                Integer.toString(summary.figure().key()),
                support.low() + " " + support.high() + " " + support.step()));
      }
    }
    return lines;
  }

  private static String checksum(Object contents) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
      Json.write(contents, new OutputStreamWriter(sink, StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException | IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
