/** Sweeps of like against like: who ranks where, what is dominated, and the unbeatable mix. */
package oddsmith.experiments.contest;
