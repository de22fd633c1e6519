package oddsmith.experiments.results;

import oddsmith.engine.program.Figure;

/** What a measure reads off one figure. */
public record Reading(Figure figure, Estimate estimate) {}
