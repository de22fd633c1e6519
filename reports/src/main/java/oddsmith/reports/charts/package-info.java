/**
 * Charts of a grid. XChart paints the plot; its lettering would need the machine's fonts and would
 * come out as outlines, so titles, scales and legends are set here as real text. Internal: it may
 * change in any release.
 */
package oddsmith.reports.charts;
