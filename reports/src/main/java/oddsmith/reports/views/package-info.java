/**
 * From a pack's views to exhibits: which runs they need, how their figures are laid out, which
 * chart suits them, and what they show in words. Internal: it may change in any release.
 */
package oddsmith.reports.views;
