package oddsmith.engine.bytecode;

import oddsmith.engine.source.Span;

/** What a profiled program notes that it is in: a rule, or a library's rule where it is called. */
public record Callee(String name, Span span) {}
