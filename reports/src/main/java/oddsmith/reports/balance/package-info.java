/**
 * The designer's documents: the balance report, and the reports of a comparison and of a sweep.
 * Internal: it may change in any release.
 */
package oddsmith.reports.balance;
