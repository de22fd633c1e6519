package oddsmith.reports.render.pdf;

import oddsmith.reports.drawing.Pen;
import oddsmith.reports.plots.Palette;

/** The lettering of a handout, in points. */
final class Pens {
  static final Pen TITLE = new Pen(22, true, Palette.INK);
  static final Pen SECTION = new Pen(14, true, Palette.INK);
  static final Pen HEADING = new Pen(10.5, true, Palette.INK);
  static final Pen TEXT = new Pen(9, false, Palette.INK);
  static final Pen STRONG = new Pen(9, true, Palette.INK);
  static final Pen SMALL = new Pen(8, false, Palette.MUTED);

  static final Pen COLUMN = new Pen(8, false, Palette.INK);

  private Pens() {}
}
