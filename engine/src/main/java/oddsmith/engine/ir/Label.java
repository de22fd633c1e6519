package oddsmith.engine.ir;

/** Names a {@link Stmt.Block}, so that statements inside it can leave it. */
public final class Label {}
