/**
 * Pictures as plain lists of shapes and text, which become SVG, PNG or PDF. Lettering comes from a
 * font in the jar, so the machine's own fonts are never asked for. Internal: it may change in any
 * release.
 */
package oddsmith.reports.drawing;
