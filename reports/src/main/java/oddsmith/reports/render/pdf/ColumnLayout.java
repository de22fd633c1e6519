package oddsmith.reports.render.pdf;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.plots.Palette;

/**
 * Lays flowables out in the order of reading. A run of narrow ones goes down the left column and
 * then the right, and the two end as level as they can.
 */
final class ColumnLayout {
  private static final double HEADING = 26;
  private static final double UNDER_COLUMNS = 3;

  private final Paper paper;
  private final List<Canvas> pages = new ArrayList<>();

  /** How far down the last page is filled. */
  private double filled;

  /** A part of a flowable, and the space to leave under it. */
  private record Piece(Drawing drawing, double gap) {}

  ColumnLayout(Paper paper) {
    this.paper = paper;
    turn();
  }

  /** Adds flowables under a heading, which may be empty and never ends a page. */
  void section(String title, List<Flowable> flowables) {
    List<Piece> pieces = new ArrayList<>();
    for (Flowable flowable : flowables) {
      flowable
          .parts(paper.room() - HEADING)
          .forEach(part -> pieces.add(new Piece(part, flowable.gap())));
    }
    if (!pieces.isEmpty() && !title.isEmpty()) {
      heading(title, pieces);
    }
    int next = 0;
    while (next < pieces.size()) {
      int placed = isWide(pieces.get(next)) ? across(pieces.get(next)) : columns(pieces, next);
      if (placed == 0) {
        turn();
      }
      next += placed;
    }
  }

  /** A short opening paragraph stays with what it opens, if a page can hold both. */
  private void heading(String title, List<Piece> pieces) {
    double first = height(pieces.subList(0, 1));
    double both = height(pieces.subList(0, Math.min(2, pieces.size())));
    boolean opens = first < 3 * HEADING && HEADING + both <= paper.room();
    if (filled > 0 && filled + HEADING + (opens ? both : first) > paper.room()) {
      turn();
    }
    Canvas heading = new Canvas(paper.fullWidth());
    heading.line(0, 0, heading.width(), 0, Palette.INK, 1.2);
    heading.text(Pens.SECTION.fit(title, heading.width()), 0, 12, Pens.SECTION, Canvas.Align.LEFT);
    heading.down(HEADING);
    filled = stack(List.of(new Piece(heading.finish(), 0)), 0);
  }

  private int across(Piece piece) {
    if (!fits(List.of(piece))) {
      return 0;
    }
    filled = stack(List.of(piece), 0);
    return 1;
  }

  /** Places as many narrow pieces as this page has room for, and gives their number. */
  private int columns(List<Piece> pieces, int from) {
    int end = from;
    for (int column = 0; column < 2; column++) {
      int top = end;
      while (end < pieces.size()
          && !isWide(pieces.get(end))
          && fits(pieces.subList(top, end + 1))) {
        end++;
      }
    }
    List<Piece> run = pieces.subList(from, end);
    int split = run.size();
    for (int at = run.size() - 1; at > 0; at--) {
      split = taller(run, at) < taller(run, split) ? at : split;
    }
    double left = stack(run.subList(0, split), 0);
    double right = stack(run.subList(split, run.size()), 1);
    filled = Math.max(left, right) + (run.isEmpty() ? 0 : UNDER_COLUMNS);
    return run.size();
  }

  private static double taller(List<Piece> run, int split) {
    return Math.max(height(run.subList(0, split)), height(run.subList(split, run.size())));
  }

  private static double height(List<Piece> column) {
    return column.stream().mapToDouble(piece -> piece.drawing().height() + piece.gap()).sum()
        - (column.isEmpty() ? 0 : column.get(column.size() - 1).gap());
  }

  /** An empty page takes any one piece. */
  private boolean fits(List<Piece> column) {
    return filled + height(column) <= paper.room() + 0.01 || (filled == 0 && column.size() == 1);
  }

  private boolean isWide(Piece piece) {
    return piece.drawing().width() > paper.columnWidth();
  }

  /** Draws pieces down a column, and gives the depth at which more can follow. */
  private double stack(List<Piece> column, int place) {
    double top = filled;
    double left = Paper.MARGIN + place * (paper.columnWidth() + Paper.GUTTER);
    for (Piece piece : column) {
      pages.get(pages.size() - 1).place(piece.drawing(), left, Paper.MARGIN + top, 1);
      top += piece.drawing().height() + piece.gap();
    }
    return top;
  }

  private void turn() {
    pages.add(new Canvas(paper.width()));
    filled = 0;
  }

  /** The pages, each with this footer and its number. */
  List<Drawing> finish(String footer) {
    List<Drawing> finished = new ArrayList<>();
    double y = paper.height() - Paper.MARGIN + 6;
    for (Canvas page : pages) {
      page.text(
          Pens.SMALL.fit(footer, paper.fullWidth() - 80),
          Paper.MARGIN,
          y,
          Pens.SMALL,
          Canvas.Align.LEFT);
      page.text(
          "Page " + (finished.size() + 1) + " of " + pages.size(),
          paper.width() - Paper.MARGIN,
          y,
          Pens.SMALL,
          Canvas.Align.RIGHT);
      page.down(paper.height());
      finished.add(page.finish());
    }
    return finished;
  }
}
