package oddsmith.engine.exact.cfg;

/**
 * What a cell stands for in the IR.
 *
 * @param owner known by its identity: a {@code Local}, a {@code Storage}, a {@code Stmt.For} whose
 *     end it holds, a call's {@code Place} whose offset it holds, or something of the solver's own
 * @param offset its place among the owner's cells
 */
public record CellOrigin(Object owner, int offset) {}
