//! What `--help` ends with. A test runs every line.

pub const PROGRAM: &str = "\
Examples:
  pencilmark solve puzzles.txt                  Sudoku, one on each line or as boards
  pencilmark count --limit 2 puzzles.txt        0, 1 or 2+ solutions for each
  pencilmark solve killer.puzzle                A model file
  pencilmark check killer.puzzle                Unique, several or none, and why
  pencilmark explain --hint puzzle.txt          The next step
  pencilmark generate -n 10 --format line       New minimal Sudoku
  pencilmark help solve                         The options of one command, and more examples";

pub const SOLVE: &str = "\
Examples:
  pencilmark solve puzzles.txt                  Sudoku, one on each line or as boards
  pencilmark solve 12..3....14....1             A puzzle or a link in place of a file
  pencilmark solve --all killer.puzzle          Every solution of a model file
  pencilmark solve --model qwh square.txt       A Latin square with holes
  pencilmark solve graph.col                    A DIMACS graph, in the fewest colours
  pencilmark solve --logic --rules hidden-singles --candidates puzzle.txt";

pub const COUNT: &str = "\
Examples:
  pencilmark count --limit 2 puzzles.txt        0, 1 or 2+ solutions for each
  pencilmark count --timeout 10 killer.puzzle   The number, or as many as ten seconds find
  pencilmark count --estimate puzzle.txt        For more solutions than can be counted";

pub const EXPLAIN: &str = "\
Examples:
  pencilmark explain puzzle.txt                 Every step
  pencilmark explain --hint killer.puzzle       Only the next placement
  pencilmark explain --format html puzzle.txt > steps.html";

pub const RATE: &str = "\
Examples:
  pencilmark rate puzzles.txt                   A rating and a technique for each
  pencilmark rate --format line puzzles.txt     The numbers alone";

pub const CANDIDATES: &str = "\
Examples:
  pencilmark candidates killer.puzzle           What each cell can still be
  pencilmark candidates --counts 2 puzzle.txt   Also which given would make it unique";

pub const CHECK: &str = "\
Examples:
  pencilmark check --format line puzzles.txt    A word for each puzzle
  pencilmark check --redundant killer.puzzle    Also the clues that are not needed
  pencilmark check --watch killer.puzzle        Again at each save";

pub const SUGGEST: &str = "\
Examples:
  pencilmark suggest sketch.puzzle              Givens, and more clues of the kinds that it has
  pencilmark suggest --kinds thermo,white_dot -n 5 sketch.puzzle";

pub const MINIMIZE: &str = "\
Examples:
  pencilmark minimize killer.puzzle > fewer.puzzle
  pencilmark minimize --difficulty hard killer.puzzle
  pencilmark minimize --seed 7 puzzle.txt       Another order of trials, so other clues";

pub const GENERATE: &str = "\
Examples:
  pencilmark generate -n 10 --format line       Minimal Sudoku, one on each line
  pencilmark generate --difficulty easy         One for a beginner
  pencilmark generate --killer --set size=6     A small killer, as a model file
  pencilmark generate --holes 40 --set size=10  A Latin square with holes";

pub const COMPARE: &str = "\
Examples:
  pencilmark compare puzzles.txt                Five sets of rules, weakest first
  pencilmark compare --rules naked-pairs --rules bounds --order input puzzles.txt
  pencilmark compare --rules sum-bounds --rules sum-domain killer.puzzle
  pencilmark compare --reasons default --reasons own killer.puzzle
  pencilmark compare --study holes --set size=8 --samples 3 --format html > qwh.html";

pub const CONVERT: &str = "\
Examples:
  pencilmark convert --to line puzzles.txt      Grids of any form, one on each line
  pencilmark convert --to puzzle puzzle.txt     A model file, to add clues to
  pencilmark convert --to cnf killer.puzzle     Clauses for a SAT solver
  pencilmark convert --to sudokupad killer.puzzle > link.txt
  pencilmark convert --to svg --show solution killer.puzzle > solved.svg";

pub const MINIZINC: &str = "\
Examples:
  pencilmark minizinc install --dir solvers     For MZN_SOLVER_PATH; with no --dir, for this user
  pencilmark minizinc solve -a model.fzn        What `minizinc --solver pencilmark -a` runs";

pub const LIST: &str = "\
Examples:
  pencilmark list variants                      The rules that a model file can call
  pencilmark list rules                         What --rules takes";

pub const COMPLETIONS: &str = "\
Examples:
  pencilmark completions bash > ~/.local/share/bash-completion/completions/pencilmark
  pencilmark completions fish > ~/.config/fish/completions/pencilmark.fish";
