include "fzn_connected.mzn";

predicate fzn_reachable(
  array[int] of $$N: from, array[int] of $$N: to, var $$N: root, array[$$N] of var bool: nodes, array[int] of var bool: edges
) = nodes[root] /\ fzn_connected(from, to, nodes, edges);
