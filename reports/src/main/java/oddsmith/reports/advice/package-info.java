/** Advice on a scenario's choices in words, tables and charts, for a printout, page or handout. */
package oddsmith.reports.advice;
