/** Finds the charts in grids of cells, however they are laid out. Start at {@code ChartFinder}. */
package oddsmith.importer.layout;
