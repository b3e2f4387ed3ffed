import { useEffect } from "react";

import { Board } from "./board/Board";
import { Dialogs } from "./dialogs/Dialogs";
import { Header } from "./panels/Header";
import { Inspector } from "./panels/Inspector";
import { Notices } from "./panels/Notices";
import { Palette } from "./panels/Palette";
import { Status } from "./panels/Status";
import { Tabs } from "./panels/Tabs";
import { Text } from "./panels/Text";
import { redo, undo } from "./session/document";

/** Fields and the text pane have these keys for themselves. */
function onKeyDown(event: KeyboardEvent) {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if ((event.target as Element).closest("input[type=text], input[type=search], textarea, .cm-editor, dialog"))
    return;
  if (isCommand && key === "z" && !event.shiftKey) undo();
  else if (isCommand && (key === "z" || key === "y")) redo();
  else if (!isCommand && key === "/") document.getElementById("find-tool")?.focus();
  else return;
  event.preventDefault();
}

export function App() {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <div className="app">
      <Header />
      <Palette />
      <main>
        <Status />
        <div className="stage">
          <Board />
          <Notices />
        </div>
        <Inspector />
      </main>
      <Tabs />
      <Text />
      <Dialogs />
    </div>
  );
}
