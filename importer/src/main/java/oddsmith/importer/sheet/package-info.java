/** Cuts a file of any format into grids of cells. Start at {@code GridFile}. */
package oddsmith.importer.sheet;
