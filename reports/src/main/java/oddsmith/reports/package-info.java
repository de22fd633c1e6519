/** Results as tables, charts and documents. Internal: it may change in any release. */
package oddsmith.reports;
