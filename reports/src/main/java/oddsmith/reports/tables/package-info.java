/**
 * Figures arranged by what varies, and the Tablesaw tables that show them. Internal: it may change
 * in any release.
 */
package oddsmith.reports.tables;
