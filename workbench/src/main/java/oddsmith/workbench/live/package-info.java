/** What a page asks for, and the runs that answer it. Internal: it may change in any release. */
package oddsmith.workbench.live;
