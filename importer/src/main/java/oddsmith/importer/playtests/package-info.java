/** Games that were really played, read from a spreadsheet in a scenario's terms. */
package oddsmith.importer.playtests;
