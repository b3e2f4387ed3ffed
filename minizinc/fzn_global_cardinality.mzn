predicate pencilmark_global_cardinality(array[int] of var int: items, array[int] of int: cover, array[int] of var int: totals);

predicate fzn_global_cardinality(array[int] of var int: items, array[int] of int: cover, array[int] of var int: totals) =
  pencilmark_global_cardinality(items, cover, totals);
