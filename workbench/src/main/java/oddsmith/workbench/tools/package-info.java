/** The commands as the page offers them. Each is a form, and wiring to what the command calls. */
package oddsmith.workbench.tools;
