/**
 * Takes a pack and gives the players' handout: its sections in its own words, with its charts,
 * lists and look-up grids, and the odds of each.
 */
package oddsmith.reports.handout;
