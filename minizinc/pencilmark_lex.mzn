predicate pencilmark_lex(array[int] of var int: before, array[int] of var int: after, bool: is_strict);
