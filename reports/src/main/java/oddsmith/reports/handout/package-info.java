/**
 * The players' handout: the pack's charts with the odds of their rows, and its look-up grids, laid
 * out on pages. Internal: it may change in any release.
 */
package oddsmith.reports.handout;
