package oddsmith.experiments.why;

import java.util.List;

/** Turns that gave no answer: the rules refuse them, a trial fails, or none reaches the measure. */
public record Refusal(List<Turn> turns, String reason) {}
