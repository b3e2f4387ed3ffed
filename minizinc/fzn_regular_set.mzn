include "fzn_regular.mzn";

predicate fzn_regular_set(
  array[int] of var int: word, int: states, set of int: letters, array[int, int] of int: next, int: start, set of int: accepting
) = pencilmark_regular([letter - min(letters) + 1 | letter in word], card(letters), array1d(next), start, accepting);

predicate fzn_regular(
  array[int] of var int: word, int: states, set of int: letters, array[int, int] of int: next, int: start, set of int: accepting
) = fzn_regular_set(word, states, letters, next, start, accepting);
