/** The pack's files, read and written. Internal: it may change in any release. */
package oddsmith.workbench.folder;
