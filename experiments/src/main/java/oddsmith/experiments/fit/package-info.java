/** Holds a model to games that were really played: goodness of fit, and profile likelihood. */
package oddsmith.experiments.fit;
