/** What every tool of the page shares: a form, a job that can be stopped, and a result to show. */
package oddsmith.workbench.jobs;
