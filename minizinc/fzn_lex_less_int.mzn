include "pencilmark_lex.mzn";

predicate fzn_lex_less_int(array[int] of var int: before, array[int] of var int: after) = pencilmark_lex(before, after, true);
