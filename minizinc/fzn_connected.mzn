predicate pencilmark_connected(
  array[int] of int: from, array[int] of int: to, array[int] of var bool: nodes, array[int] of var bool: edges
);

predicate fzn_connected(
  array[int] of $$N: from, array[int] of $$N: to, array[$$N] of var bool: nodes, array[int] of var bool: edges
) = let { int: shift = if length(nodes) = 0 then 0 else 1 - min(index_set(nodes)) endif } in
  pencilmark_connected([node + shift | node in from], [node + shift | node in to], nodes, edges);
