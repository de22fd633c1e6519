/** What {@code advise} finds: the worth of skill, the habit's mistakes, and a strategy card. */
package oddsmith.experiments.advice;
