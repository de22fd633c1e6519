/**
 * Map files. A file is read into, and written from, a record that the pack declares, so the pack
 * alone says what the words mean and what is legal. Internal: it may change in any release.
 */
package oddsmith.hexmap.file;
