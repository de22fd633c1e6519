/** How people write rolls, weights and dice. */
package oddsmith.importer.rolls;
