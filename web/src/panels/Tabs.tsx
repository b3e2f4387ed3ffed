import { Activity, useState } from "react";

import { Clues } from "./Clues";
import { Details } from "./Details";
import { Solve } from "./Solve";
import { Switches } from "./Switches";

const TABS = Object.entries({ Clues, "Global rules": Switches, Solve, Details });

export function Tabs() {
  const [chosen, setChosen] = useState(0);
  function step(key: string) {
    const next = (chosen + ({ ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key] ?? 0)) % TABS.length;
    setChosen(next);
    if (next !== chosen) document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <section className="tabs card">
      <div role="tablist" onKeyDown={(event) => step(event.key)}>
        {TABS.map(([name], at) => (
          <button
            key={name}
            id={`tab-${at}`}
            role="tab"
            aria-selected={at === chosen}
            tabIndex={at === chosen ? 0 : -1}
            onClick={() => setChosen(at)}
          >
            {name}
          </button>
        ))}
      </div>
      {TABS.map(([name, Panel], at) => (
        <div key={name} role="tabpanel" aria-labelledby={`tab-${at}`} hidden={at !== chosen}>
          <Activity mode={at === chosen ? "visible" : "hidden"}>
            <Panel />
          </Activity>
        </div>
      ))}
    </section>
  );
}
