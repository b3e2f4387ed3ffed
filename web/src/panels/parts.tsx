// Small pieces that several panels share.

import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";

import type { Choice } from "../engine/protocol";
import { inWords } from "./format";

type ButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...rest }: ButtonProps) {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

export function Button({ icon: Icon, label, ...rest }: ButtonProps) {
  return (
    <button type="button" title={label} {...rest}>
      <Icon />
      <span>{label}</span>
    </button>
  );
}

interface ToggleProps {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

export function Toggle({ isOn, onChange, children }: ToggleProps) {
  return (
    <label className="toggle">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface EntryProps {
  label: string;
  value: string;
  placeholder?: string | null;
  isLong?: boolean;
  /** Whatever is typed is a value, so each key can take effect. */
  isEager?: boolean;
  /** It says whether the value was taken. */
  onCommit: (value: string) => Promise<boolean>;
}

/** What is typed takes effect on Enter, or on leaving the field. If it is refused, it stays to be mended. */
export function TextField({ label, value, placeholder, isLong, isEager, onCommit }: EntryProps) {
  const [draft, setDraft] = useState<{ text: string; isRefused?: boolean }>();
  const Input = isLong ? "textarea" : "input";
  async function commit() {
    if (!draft || draft.isRefused) return;
    const isTaken = draft.text === value || (await onCommit(draft.text));
    setDraft((now) => (now !== draft ? now : isTaken ? undefined : { ...draft, isRefused: true }));
  }
  function change(text: string) {
    setDraft({ text });
    if (isEager) void onCommit(text);
  }
  return (
    <label className="field">
      <span>{label}</span>
      <Input
        {...(isLong ? { rows: 5 } : { type: "text", autoCapitalize: "off", spellCheck: false })}
        value={draft?.text ?? value}
        aria-invalid={draft?.isRefused}
        placeholder={placeholder ?? undefined}
        onChange={(event) => change(event.target.value)}
        onBlur={() => void commit()}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !isLong) void commit();
          if (event.key === "Escape") setDraft(undefined);
        }}
      />
    </label>
  );
}

interface MenuProps {
  label: string;
  choices?: Choice[];
  value: string;
  /** What no choice is called, if one may make none. */
  neither?: string;
  onChange: (value: string) => void;
}

export function Menu({ label, choices = [], value, neither, onChange }: MenuProps) {
  return (
    <label className="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.target.value)}>
        {neither && <option value="">{neither}</option>}
        {choices.map(({ name }) => (
          <option key={name} value={name}>
            {inWords(name)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** What is between backticks is set as code. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}
