package oddsmith.reports.model;

import java.util.Collection;
import oddsmith.experiments.results.Run;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Labels;

/**
 * A plot with its table.
 *
 * @param subtitle the settings that it was made under; may be empty
 * @param caption what it shows, in a sentence or two; may be empty
 * @param caution how it could be misread; may be empty
 * @param data every figure, for the CSV file; the plot and table may group or shorten them
 * @param method whether the figures are exact, and if not, how they were sampled
 * @param played how the seats played, which the method says too; empty if there is no choice
 */
public record Exhibit(
    String title,
    String subtitle,
    String caption,
    String caution,
    Plot plot,
    TextTable listing,
    ResultTable data,
    String method,
    String played)
    implements Element {
  /** The width of a chart on a page, and in a file of its own. */
  public static final int WIDE = 620;

  public Exhibit {
    title = Lettering.clean(title);
    subtitle = Lettering.clean(subtitle);
    caption = Lettering.clean(caption);
    caution = Lettering.clean(caution);
    listing = listing.cleaned();
  }

  /** Of figures that come from these runs. */
  public Exhibit(
      String title,
      String subtitle,
      String caption,
      String caution,
      Plot plot,
      TextTable listing,
      ResultTable data,
      Collection<Run> runs) {
    this(
        title,
        subtitle,
        caption,
        caution,
        plot,
        listing,
        data,
        Labels.method(runs),
        Labels.played(runs));
  }

  /** Of figures whose method says all that there is to say. */
  public Exhibit(
      String title,
      String subtitle,
      String caption,
      String caution,
      Plot plot,
      TextTable listing,
      ResultTable data,
      String method) {
    this(title, subtitle, caption, caution, plot, listing, data, method, "");
  }

  public Exhibit withPlot(Plot other) {
    return new Exhibit(title, subtitle, caption, caution, other, listing, data, method, played);
  }

  public Exhibit withSubtitle(String other) {
    return new Exhibit(title, other, caption, caution, plot, listing, data, method, played);
  }

  /** All that is said of it above the chart. */
  public String lead() {
    return (caption + " " + caution).strip();
  }

  /** For those who can't see the chart. */
  public String description() {
    return (Labels.sentence(title) + " " + lead()).strip();
  }

  /** The chart as it stands alone in a file. */
  public Drawing picture() {
    return plot.draw(WIDE, title, subtitle, (caution + " " + method).strip());
  }
}
