predicate pencilmark_cumulative(
  array[int] of var int: starts, array[int] of var int: durations, array[int] of var int: needs, var int: capacity
);

predicate fzn_cumulative(
  array[int] of var int: starts, array[int] of var int: durations, array[int] of var int: needs, var int: capacity
) = pencilmark_cumulative(starts, durations, needs, capacity);
