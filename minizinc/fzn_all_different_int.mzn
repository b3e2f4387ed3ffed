predicate pencilmark_all_different(array[int] of var int: items);

predicate fzn_all_different_int(array[int] of var int: items) = pencilmark_all_different(items);
