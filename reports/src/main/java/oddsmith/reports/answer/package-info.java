/**
 * What a result comes to, in a sentence or two and one picture, and which of its figures to show.
 * The terminal, the pages and the workbench all take it from {@link
 * oddsmith.reports.answer.Answer}.
 */
package oddsmith.reports.answer;
