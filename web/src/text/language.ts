// Colours and completions for model files. The words are the engine's.

import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { tags } from "@lezer/highlight";

import type { Word } from "../engine/protocol";

const ICONS = {
  keyword: "keyword",
  model: "namespace",
  rule: "method",
  function: "function",
  value: "variable",
};

const style = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--code-keyword)", fontWeight: "600" },
  { tag: tags.string, color: "var(--code-text)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.function(tags.variableName), color: "var(--accent-text)", fontWeight: "600" },
]);

const tokens = (keywords: Set<string>) =>
  StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    startState: () => ({ isInRawText: false }),
    token(stream, state) {
      if (stream.match('"""')) {
        state.isInRawText = !state.isInRawText;
        return "string";
      }
      if (state.isInRawText) return stream.match(/^.+?(?="""|$)/) ? "string" : null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
      if (stream.match(/^\d\w*/)) return "number";
      stream.match(/^\w+|^[^]/);
      if (keywords.has(stream.current())) return "keyword";
      return stream.peek() === "(" ? "variableName.function" : null;
    },
  });

function completions(words: Word[]) {
  const option = ({ name, kind, usage, help }: Word): Completion => ({
    label: name,
    type: ICONS[kind],
    detail: usage.startsWith(name) ? usage.slice(name.length) : undefined,
    info: help || undefined,
    boost: kind === "rule" ? 1 : 0,
  });
  const [models, others] = [true, false].map((is) =>
    words.filter((it) => (it.kind === "model") === is).map(option),
  );
  return (context: CompletionContext) => {
    const word = context.matchBefore(/\w*/);
    const isProse = ["comment", "string"].includes(
      syntaxTree(context.state).resolveInner(context.pos, -1).name,
    );
    // Cells and numbers are most of what is typed.
    if (!word || isProse || (!context.explicit && !/^[a-z_]{2,}$/i.test(word.text))) return null;
    return { from: word.from, options: context.matchBefore(/\buse +\w*/) ? models : others };
  };
}

export const language = (words: Word[]) => [
  tokens(new Set(words.filter((it) => it.kind === "keyword").map((it) => it.name))),
  syntaxHighlighting(style),
  autocompletion({ override: [completions(words)] }),
];
