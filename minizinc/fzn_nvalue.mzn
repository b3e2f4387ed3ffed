predicate pencilmark_nvalue(array[int] of var int: items, var int: total);

% Over many values, it is the number of items that repeat no earlier one.
predicate fzn_nvalue(var int: total, array[int] of var int: items) =
  if length(items) in 1..1024 /\ forall(item in items)(has_bounds(item)) /\ ub_array(items) - lb_array(items) < 4096
  then pencilmark_nvalue(items, total)
  else total = sum(i in index_set(items))(forall(j in index_set(items) where j < i)(items[j] != items[i]))
  endif;
