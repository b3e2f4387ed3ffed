include "fzn_table_int.mzn";

predicate fzn_table_bool(array[int] of var bool: items, array[int, int] of bool: rows) =
  if length(items) = 0 then true
  else pencilmark_table([bool2int(item) | item in items], [bool2int(entry) | entry in rows])
  endif;
