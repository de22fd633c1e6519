/** A fit to playtests, in words. */
package oddsmith.reports.fit;
