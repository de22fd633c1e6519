/**
 * Takes a checked pack and settings, and gives what it says to its players: its own words with
 * their values filled in, and plain words for the rules that have none.
 */
package oddsmith.engine.prose;
