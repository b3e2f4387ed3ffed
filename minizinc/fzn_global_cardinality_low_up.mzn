include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: items, array[int] of int: cover, array[int] of int: least, array[int] of int: most
) = pencilmark_global_cardinality(items, cover, [let { var least[at]..most[at]: total } in total | at in index_set(cover)]);
