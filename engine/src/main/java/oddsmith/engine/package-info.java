/**
 * From rules text to a checked program, and from there to exact odds or a trial kernel. Internal:
 * it may change in any release.
 */
package oddsmith.engine;
