predicate pencilmark_disjunctive(array[int] of var int: starts, array[int] of var int: durations);

predicate fzn_disjunctive(array[int] of var int: starts, array[int] of var int: durations) =
  pencilmark_disjunctive(starts, durations);
