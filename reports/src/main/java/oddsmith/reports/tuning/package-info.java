/** What {@code tune} found, in words and charts. */
package oddsmith.reports.tuning;
