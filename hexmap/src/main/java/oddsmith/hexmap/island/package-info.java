/** Lays out a random island from a recipe. Internal: it may change in any release. */
package oddsmith.hexmap.island;
