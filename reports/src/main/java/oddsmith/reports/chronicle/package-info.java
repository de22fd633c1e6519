/**
 * A traced trial told as a story, and the maps that it showed. Internal: it may change in any
 * release.
 */
package oddsmith.reports.chronicle;
