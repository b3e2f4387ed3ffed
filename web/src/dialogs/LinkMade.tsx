import { Check, Copy, ExternalLink, TriangleAlert } from "lucide-react";
import { useState } from "react";

import type { Export } from "../engine/protocol";
import { Button, Prose } from "../panels/parts";
import { link, LINKS } from "../session/sharing";
import { set } from "../session/state";

export function LinkMade({ text, warnings }: Export) {
  const [copied, setCopied] = useState<string>();
  const made = text.trim();
  // There is no clipboard on a plain http host. The text is then left selected.
  const copy = () => void navigator.clipboard?.writeText(made).then(() => setCopied(made));
  const other = (form: keyof typeof LINKS) => {
    set({ result: undefined });
    link(form);
  };
  return (
    <div className="form">
      <textarea
        aria-label="Link"
        readOnly
        rows={5}
        value={made}
        data-first
        onFocus={(event) => event.target.select()}
      />
      {warnings.map((warning) => (
        <p key={warning} className="warning">
          <TriangleAlert />
          <span>
            <Prose text={warning.charAt(0).toUpperCase() + warning.slice(1)} />
          </span>
        </p>
      ))}
      <div className="row">
        <Button
          className="primary"
          icon={copied === made ? Check : Copy}
          label={copied === made ? "Copied" : "Copy"}
          onClick={copy}
        />
        {made.startsWith("https://") && (
          <a className="button" href={made} target="_blank" rel="noreferrer">
            <ExternalLink />
            Open
          </a>
        )}
        <div className="actions">
          <span className="muted">Or for</span>
          {(["fpuzzles", "iss"] as const).map((form) => (
            <button key={form} onClick={() => other(form)}>
              {LINKS[form]}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}
