/** A designer's spreadsheet as the engine sees it, and how the text of a cell is read. */
package oddsmith.engine.sheet;
