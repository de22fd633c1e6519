/** Results as the page takes them. Internal: it may change in any release. */
package oddsmith.workbench.display;
