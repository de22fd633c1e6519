/**
 * The sampler: a program compiled to JVM bytecode, to play or trace its trials. Internal: it may
 * change in any release.
 */
package oddsmith.engine.sampler;
