include "fzn_subcircuit.mzn";

% One node is a circuit by itself.
predicate fzn_circuit(array[int] of var int: next) =
  forall(node in index_set(next) where length(next) > 1)(next[node] != node) /\ fzn_subcircuit(next);
