/** What the editor asks about a pack's text: where words are, and what names mean. */
package oddsmith.workbench.editing;
