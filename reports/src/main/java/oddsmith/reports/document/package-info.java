/**
 * A report as sections of findings, charts and tables, and the folder of files that it becomes.
 * Internal: it may change in any release.
 */
package oddsmith.reports.document;
