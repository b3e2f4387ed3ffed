include "fzn_connected.mzn";

predicate fzn_tree(
  int: node_count, int: edge_count, array[int] of int: from, array[int] of int: to, var int: root,
  array[int] of var bool: nodes, array[int] of var bool: edges
) = nodes[root] /\ fzn_connected(from, to, nodes, edges) /\ sum(edges) = sum(nodes) - 1;
