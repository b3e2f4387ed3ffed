predicate pencilmark_subcircuit(array[int] of var int: next, int: first);

predicate fzn_subcircuit(array[int] of var int: next) =
  if length(next) = 0 then true else pencilmark_subcircuit(next, min(index_set(next))) endif;
