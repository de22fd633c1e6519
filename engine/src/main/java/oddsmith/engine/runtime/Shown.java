package oddsmith.engine.runtime;

import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;

/**
 * What a {@code show} handed to a trace.
 *
 * @param after the pack's number for this point, such as a turn; 0 if it gave none
 * @param stepsBefore how many of the trace's steps came before it
 */
public record Shown(String text, int after, Datum value, int stepsBefore, Span span) {}
