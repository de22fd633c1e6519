/**
 * One class for each command. They wire options to experiments and printouts, and decide nothing.
 * Internal: it may change in any release.
 */
package oddsmith.cli.commands;
