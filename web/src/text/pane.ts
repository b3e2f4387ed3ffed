// The text pane. It holds the document, and the one history that the board shares.

import * as commands from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { diagnosticCount, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";

import { gist } from "../engine/channel";
import type { Outline, Word } from "../engine/protocol";
import { language } from "./language";

interface Listeners {
  onText(text: string, history: { canUndo: boolean; canRedo: boolean }): void;
  /** The user has moved the cursor. */
  onLine(line: number): void;
}

const selectedLine = Decoration.line({ class: "cm-selected-clue" });
const highlighting = StateEffect.define<number[]>();
const highlighted = StateField.define({
  create: () => Decoration.none,
  update: (lines, { effects, changes }) => {
    const starts = effects.find((it) => it.is(highlighting))?.value;
    return starts ? Decoration.set(starts.map((at) => selectedLine.range(at))) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Pane {
  readonly #view = new EditorView();
  readonly #language = new Compartment();
  #words: Word[] = [];

  constructor(private readonly listeners: Listeners) {}

  get element() {
    return this.#view.dom;
  }

  /** Starts a new history. It returns the text as the pane has it, with plain line ends. */
  reset(doc: string): string {
    const extensions = [
      [lineNumbers(), lintGutter(), drawSelection(), bracketMatching(), highlighted, EditorView.lineWrapping],
      commands.history({ minDepth: 1000 }),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
      this.#language.of(language(this.#words)),
      EditorView.contentAttributes.of({ "aria-label": "Model text" }),
      EditorView.updateListener.of(({ state, docChanged, selectionSet, view }) => {
        const history = { canUndo: commands.undoDepth(state) > 0, canRedo: commands.redoDepth(state) > 0 };
        if (docChanged) this.listeners.onText(state.doc.toString(), history);
        else if (selectionSet && view.hasFocus)
          this.listeners.onLine(state.doc.lineAt(state.selection.main.head).number);
      }),
    ];
    this.#view.setState(EditorState.create({ doc: doc.replace(/^\ufeff/, ""), extensions }));
    return this.#view.state.doc.toString();
  }

  /** Only the part that differs is replaced. With `joins`, it is one step of the history with the last. */
  change(text: string, joins = false) {
    const old = this.#view.state.doc.toString();
    let [from, kept] = [0, 0];
    const shared = Math.min(old.length, text.length);
    while (from < shared && old[from] === text[from]) from++;
    while (from + kept < shared && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    if (old === text) return;
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      // The history always joins a composition to what went before.
      annotations: joins
        ? Transaction.userEvent.of("input.type.compose")
        : commands.isolateHistory.of("before"),
    });
    this.#reveal(text.length - kept);
  }

  /** Not `scrollIntoView`, which on a phone would carry the board off the screen. */
  #reveal(at: number) {
    this.#view.requestMeasure({
      key: this,
      read(view) {
        const [{ top, bottom }, lines] = [
          view.lineBlockAt(Math.min(at, view.state.doc.length)),
          view.scrollDOM,
        ];
        return Math.min(top, Math.max(lines.scrollTop, bottom + 8 - lines.clientHeight));
      },
      write: (top, view) => view.scrollDOM.scrollTo({ top }),
    });
  }

  undo = () => commands.undo(this.#view);
  redo = () => commands.redo(this.#view);

  learn(words: Word[]) {
    this.#words = words;
    this.#view.dispatch({ effects: this.#language.reconfigure(language(words)) });
  }

  markMistake({ error, mistake }: Outline) {
    const { state } = this.#view;
    if (!error && diagnosticCount(state) === 0) return;
    const line = state.doc.line(Math.min(mistake?.[0] ?? 1, state.doc.lines));
    // The engine counts characters, and the pane halves of some.
    const from = line.from + [...line.text].slice(0, (mistake?.[1] ?? 1) - 1).join("").length;
    const to = Math.max(from, state.wordAt(from)?.to ?? line.to);
    const marks = error ? [{ from, to, severity: "error" as const, message: gist(error.message) }] : [];
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  highlight([first, last] = [1, 0]) {
    const { doc } = this.#view.state;
    const len = Math.max(0, Math.min(last, doc.lines) - first + 1);
    const starts = Array.from({ length: len }, (_, at) => doc.line(first + at).from);
    this.#view.dispatch({ effects: highlighting.of(starts) });
    if (len > 0 && !this.#view.hasFocus) this.#reveal(starts[0]);
  }

  goTo(line: number) {
    const { doc } = this.#view.state;
    this.#view.dispatch({
      selection: { anchor: doc.line(Math.min(line, doc.lines)).from },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  /** Or all of it is selected. */
  isOnEmptyLine() {
    const { doc, selection } = this.#view.state;
    return (
      doc.lineAt(selection.main.head).length === 0 || selection.main.to - selection.main.from === doc.length
    );
  }
}
