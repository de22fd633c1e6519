package oddsmith.reports.chronicle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.types.Type;
import oddsmith.hexmap.file.Layout;
import oddsmith.reports.charts.Palette;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Pen;

/** The key under a map: its realms, then each mark that it or its fellows use. */
final class MapKey {
  private static final Pen WORDS = new Pen(12.5, false, Palette.INK);
  private static final double LINE = 26;
  private static final double SWATCH = 11;
  private static final double REALM_WIDTH = 260;
  private static final double MARK_WIDTH = 130;

  private record Entry(String label, Swatch swatch) {}

  private interface Swatch {
    void draw(Marker marker, double x, double y);
  }

  private final List<String> kinds;
  private final List<Entry> marks = new ArrayList<>();

  MapKey(List<Layout> maps) {
    kinds =
        maps.stream()
            .flatMap(map -> map.pieces().stream())
            .map(Layout.Piece::kind)
            .distinct()
            .toList();
    List<Layout.Tile> tiles = maps.stream().flatMap(map -> map.tiles().stream()).toList();
    if (maps.stream().anyMatch(map -> !map.realms().isEmpty())) {
      marks.add(new Entry("Capital", (marker, x, y) -> marker.capital(0, x, y, 17)));
    }
    kinds.forEach(
        kind ->
            marks.add(
                new Entry(kind, (marker, x, y) -> marker.piece(kinds.indexOf(kind), 0, x, y, 15))));
    marks.add(
        new Entry("Free land", (marker, x, y) -> marker.ground(x, y, SWATCH, Marker.FREE_LAND)));
    if (tiles.stream().anyMatch(Layout.Tile::lake)) {
      marks.add(new Entry("Lake", (marker, x, y) -> marker.lake(x, y, SWATCH)));
    }
    tiles.stream()
        .flatMap(tile -> tile.icons().stream())
        .distinct()
        .sorted(
            Comparator.comparing((Type.Member icon) -> !icon.name().equals(Icons.STRIPES))
                .thenComparing(Type.Member::label))
        .forEach(
            icon -> marks.add(new Entry(icon.label(), (marker, x, y) -> icon(marker, icon, x, y))));
    if (maps.size() > 1) {
      marks.add(new Entry("Just changed", (marker, x, y) -> marker.change(x, y, SWATCH - 1)));
    }
  }

  private static void icon(Marker marker, Type.Member icon, double x, double y) {
    if (icon.name().equals(Icons.STRIPES)) {
      marker.ground(x, y, SWATCH, Marker.FREE_LAND);
      marker.stripes(0, x, y, SWATCH, SWATCH);
    } else {
      marker.icon(icon, x, y, 17);
    }
  }

  int kindOf(Layout.Piece piece) {
    return kinds.indexOf(piece.kind());
  }

  /** Draws at the canvas's cursor, and moves past it. */
  void draw(Marker marker, Layout map, double margin) {
    columns(marker, map.realms().stream().map(MapKey::entry).toList(), margin, REALM_WIDTH);
    Canvas canvas = marker.canvas();
    canvas.line(margin, canvas.y() + 5, canvas.width() - margin, canvas.y() + 5, Palette.RULE, 1);
    canvas.down(10);
    columns(marker, marks, margin, MARK_WIDTH);
  }

  private static Entry entry(Layout.Realm realm) {
    String label =
        realm.name() + (realm.details().isEmpty() ? "" : ": " + String.join(", ", realm.details()));
    return new Entry(
        label,
        (marker, x, y) -> {
          marker.ground(x, y, SWATCH, Marker.colour(realm.number()));
          marker.letter(realm.number(), x, y, 11, Palette.INK);
        });
  }

  private static void columns(
      Marker marker, List<Entry> entries, double margin, double leastWidth) {
    Canvas canvas = marker.canvas();
    double room = canvas.width() - 2 * margin;
    int columns = (int) (room / leastWidth);
    for (int i = 0; i < entries.size(); i++) {
      double left = margin + (i % columns) * room / columns;
      double y = canvas.y() + LINE / 2;
      entries.get(i).swatch().draw(marker, left + SWATCH, y);
      canvas.text(
          WORDS.fit(entries.get(i).label(), room / columns - 30),
          left + 28,
          y,
          WORDS,
          Canvas.Align.LEFT);
      if (i % columns == columns - 1 || i == entries.size() - 1) {
        canvas.down(LINE);
      }
    }
  }
}
