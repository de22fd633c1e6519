/** An explanation of a measure, in words and charts. */
package oddsmith.reports.why;
