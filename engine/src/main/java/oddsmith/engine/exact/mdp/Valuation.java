package oddsmith.engine.exact.mdp;

/** What each node is worth to each player: the mean of the rewards still to come. */
interface Valuation {
  /** Values a node, all of whose successors have their values. */
  void evaluate(int node, Strategy strategy);

  /** Values a component that play always leaves. */
  void evaluate(Subgraph loop, Strategy strategy);

  /** Positive if one edge brings more of a channel than another, and zero if they tie. */
  int compare(int edge, int other, int channel);
}
