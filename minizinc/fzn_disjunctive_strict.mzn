include "fzn_disjunctive.mzn";

% Here a task that takes no time may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: starts, array[int] of var int: durations) =
  pencilmark_disjunctive(starts, durations) /\
  forall(i, j in index_set(starts) where i < j /\ (lb(durations[i]) <= 0 \/ lb(durations[j]) <= 0))(
    starts[i] + durations[i] <= starts[j] \/ starts[j] + durations[j] <= starts[i]
  );
