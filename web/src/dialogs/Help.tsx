const KEYS = [
  ["Arrows", "Move the cursor, or go through the steps"],
  ["Digits and letters", "Write in the cell, or the number of the selected clue"],
  ["Shift and arrows", "Draw with the tool in hand"],
  ["Space", "Add the cell at the cursor to the stroke, or select a clue there"],
  ["Enter", "Finish the stroke"],
  ["Backspace, Delete", "Clear the cell or the number; delete the selected clue"],
  ["Escape", "Give up the stroke, the selection, and then the tool"],
  ["/", "Find a tool. Enter takes the first, and goes back to the board"],
  ["Ctrl+Z, Ctrl+Y", "Undo and redo"],
  ["Ctrl+Space", "Complete a name in the text"],
];

const RULE = `## The ends of an orange line are equal.
rule ends_equal(cells...) {
  cells[1] == cells[len(cells)]
  draw line(cells, color = "orange")
}`;

export function Help() {
  return (
    <div className="form">
      <p>
        Pick a tool and draw on the board, or write in the text. They are one puzzle. It is solved here in
        your browser, and nothing is sent anywhere. The address of this page holds it, so you can pass that
        on.
      </p>
      <h3>On the board</h3>
      <dl>{KEYS.map(([keys, meaning]) => [<dt key={keys}>{keys}</dt>, <dd key={meaning}>{meaning}</dd>])}</dl>
      <h3>A rule of your own</h3>
      <p>Write one in the text, and it becomes a tool.</p>
      <pre>{RULE}</pre>
    </div>
  );
}
