/**
 * What is where on a map, and the geometry of land and sea. Internal: it may change in any release.
 */
package oddsmith.hexmap.board;
