/**
 * Takes rules that read many dice, as a circuit over those dice, and gives the odds of its outputs
 * without listing the rolls. {@link oddsmith.engine.exact.circuit.Circuit} holds the gates, {@link
 * oddsmith.engine.exact.circuit.PathCondition} helps symbolic execution to build them, and {@link
 * oddsmith.engine.exact.circuit.CircuitOdds} solves them.
 */
package oddsmith.engine.exact.circuit;
