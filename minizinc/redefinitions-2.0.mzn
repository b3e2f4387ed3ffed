predicate bool_clause_reif(array[int] of var bool: yes, array[int] of var bool: no, var bool: holds);
predicate array_int_maximum(var int: result, array[int] of var int: items);
predicate array_int_minimum(var int: result, array[int] of var int: items);

% The solver refuses these by name, as it does every float.
predicate array_float_maximum(var float: result, array[int] of var float: items);
predicate array_float_minimum(var float: result, array[int] of var float: items);
