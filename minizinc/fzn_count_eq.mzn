predicate pencilmark_count(array[int] of var int: items, var int: value, var int: total);

predicate fzn_count_eq(array[int] of var int: items, var int: value, var int: total) = pencilmark_count(items, value, total);
