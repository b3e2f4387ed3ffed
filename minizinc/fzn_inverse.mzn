predicate pencilmark_inverse(array[int] of var int: these, int: first, array[int] of var int: those, int: other_first);

predicate fzn_inverse(array[int] of var int: these, array[int] of var int: those) =
  if length(these) = 0 \/ length(those) = 0 then length(these) = length(those)
  else pencilmark_inverse(these, min(index_set(these)), those, min(index_set(those)))
  endif;
