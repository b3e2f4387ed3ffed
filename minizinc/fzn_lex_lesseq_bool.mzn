include "pencilmark_lex.mzn";

predicate fzn_lex_lesseq_bool(array[int] of var bool: before, array[int] of var bool: after) =
  pencilmark_lex([bool2int(item) | item in before], [bool2int(item) | item in after], false);
