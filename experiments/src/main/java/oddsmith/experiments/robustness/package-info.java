/** Whether a pack's checks hold when all its rulings and guesses are varied together. */
package oddsmith.experiments.robustness;
