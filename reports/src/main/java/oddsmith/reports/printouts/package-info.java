/**
 * What each command prints, in all four formats. The JSON keys and CSV headings are public.
 * Internal: it may change in any release.
 */
package oddsmith.reports.printouts;
