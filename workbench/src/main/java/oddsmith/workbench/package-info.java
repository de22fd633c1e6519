/** The local page and its server. Internal: it may change in any release. */
package oddsmith.workbench;
