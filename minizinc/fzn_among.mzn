predicate pencilmark_among(array[int] of var int: items, set of int: values, var int: total);

predicate fzn_among(var int: total, array[int] of var int: items, set of int: values) = pencilmark_among(items, values, total);
