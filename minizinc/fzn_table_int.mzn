predicate pencilmark_table(array[int] of var int: items, array[int] of int: rows);

predicate fzn_table_int(array[int] of var int: items, array[int, int] of int: rows) =
  if length(items) = 0 then true else pencilmark_table(items, array1d(rows)) endif;
