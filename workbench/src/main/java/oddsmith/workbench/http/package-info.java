/** Who may ask, and how they are answered. Internal: it may change in any release. */
package oddsmith.workbench.http;
