package oddsmith.hexmap.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.source.Printable;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.engine.types.Type.Field;

/** Writes the pack's record as a map file. What is still at its starting value is left out. */
final class MapWriter {
  private final Layout layout;
  private final Vocabulary vocabulary;
  private final Datum map;

  MapWriter(Layout layout, Vocabulary vocabulary, Datum map) {
    this.layout = layout;
    this.vocabulary = vocabulary;
    this.map = map;
  }

  String text(List<String> comments) {
    List<String> heading = new ArrayList<>(List.of(MapReader.HEADING + " " + MapReader.VERSION));
    comments.forEach(comment -> heading.add("# " + Printable.of(comment)));
    List<List<String>> parts =
        new ArrayList<>(List.of(heading, grid(), facts(), features(), realms()));
    vocabulary.pieces().forEach(kind -> parts.add(pieces(kind)));
    return parts.stream()
        .filter(part -> !part.isEmpty())
        .map(part -> String.join("\n", part) + "\n")
        .collect(Collectors.joining("\n"));
  }

  private List<String> grid() {
    int width = layout.tiles().size() < 100 ? 4 : 6;
    int west = layout.tiles().stream().mapToInt(Layout.Tile::east).min().orElseThrow();
    int north = layout.tiles().stream().mapToInt(Layout.Tile::south).min().orElseThrow();
    SortedMap<Integer, SortedMap<Integer, String>> rows = new TreeMap<>();
    for (Layout.Tile tile : layout.tiles()) {
      rows.computeIfAbsent(tile.south() - north, row -> new TreeMap<>())
          .put(tile.east() - west, layout.mark(tile) + tile.number());
    }
    int firstShift = Objects.requireNonNull(rows.get(0)).firstKey() % 2;
    List<String> lines = new ArrayList<>();
    for (int south = 0; south <= rows.lastKey(); south++) {
      SortedMap<Integer, String> row = rows.getOrDefault(south, new TreeMap<>());
      int shift = (firstShift + south) % 2;
      StringBuilder line = new StringBuilder(" ".repeat(shift * width / 2));
      for (int east = shift; east <= (row.isEmpty() ? shift : row.lastKey()); east += 2) {
        String hex = row.getOrDefault(east, "-");
        line.append(hex).append(" ".repeat(width - hex.length()));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private List<String> facts() {
    return vocabulary.facts().stream()
        .filter(field -> isSet(map, field))
        .map(field -> field.name() + ": " + words(Vocabulary.get(map, field)))
        .toList();
  }

  private List<String> features() {
    List<Datum> tiles = Vocabulary.get(map, vocabulary.tiles()).parts();
    List<String> lines = new ArrayList<>();
    vocabulary
        .features()
        .forEach(
            (word, feature) -> {
              String numbers =
                  IntStream.rangeClosed(1, tiles.size())
                      .filter(
                          number ->
                              Vocabulary.get(tiles.get(number - 1), feature.field()).scalar()
                                  == feature.value())
                      .mapToObj(Integer::toString)
                      .collect(Collectors.joining(" "));
              if (!numbers.isEmpty()) {
                lines.add(word + ": " + numbers);
              }
            });
    for (int i = 0; i < tiles.size(); i++) {
      Datum tile = tiles.get(i);
      String rest =
          items(
              tile,
              field ->
                  !vocabulary
                      .features()
                      .containsValue(
                          new Vocabulary.Feature(field, Vocabulary.get(tile, field).scalar())));
      if (!rest.isEmpty()) {
        lines.add(vocabulary.tiles().name() + " " + (i + 1) + ":" + rest);
      }
    }
    return lines;
  }

  private List<String> realms() {
    Field list = vocabulary.realms();
    List<String> lines = new ArrayList<>();
    if (list != null) {
      for (Datum realm : Vocabulary.get(map, list).parts()) {
        int number = lines.size() + 1;
        boolean inTheGrid =
            layout.tiles().stream()
                .anyMatch(tile -> tile.realm() == number && layout.isOwnCapital(tile));
        lines.add(
            list.name()
                + " "
                + Layout.letter(number)
                + ":"
                + items(realm, field -> !(inTheGrid && field.name().equals(Vocabulary.CAPITAL))));
      }
    }
    return lines;
  }

  private List<String> pieces(Field kind) {
    return Vocabulary.get(map, kind).parts().stream()
        .map(
            piece ->
                kind.name()
                    + " "
                    + Layout.letter(Vocabulary.number(piece, Vocabulary.REALM))
                    + ":"
                    + items(piece, field -> true))
        .toList();
  }

  private static String items(Datum record, Predicate<Field> wanted) {
    return Vocabulary.spoken((Type.RecordType) record.type()).stream()
        .filter(field -> isSet(record, field) && wanted.test(field))
        .map(
            field -> {
              Datum value = Vocabulary.get(record, field);
              return " "
                  + field.name()
                  + (value.type().equals(Type.BOOL) && value.scalar() != 0
                      ? ""
                      : " " + words(value));
            })
        .collect(Collectors.joining(","));
  }

  private static boolean isSet(Datum record, Field field) {
    return !Vocabulary.get(record, field).equals(field.initial());
  }

  private static String words(Datum value) {
    if (value.type().equals(Type.BOOL)) {
      return value.scalar() != 0 ? "yes" : "no";
    }
    return value.type().isScalar()
        ? value.written()
        : value.parts().stream().map(MapWriter::words).collect(Collectors.joining(" "));
  }
}
