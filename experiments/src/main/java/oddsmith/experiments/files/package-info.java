/**
 * Files that are written whole or not at all, and stored JSON that is read with care. Internal: it
 * may change in any release.
 */
package oddsmith.experiments.files;
