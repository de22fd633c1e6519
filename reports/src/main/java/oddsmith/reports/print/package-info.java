/**
 * The four formats of the command line: a page as text or Markdown, rows as CSV, and JSON.
 * Internal: it may change in any release.
 */
package oddsmith.reports.print;
