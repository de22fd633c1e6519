/**
 * A pack as the user asked for it, and the command line that asks for it again. Internal: it may
 * change in any release.
 */
package oddsmith.experiments.game;
