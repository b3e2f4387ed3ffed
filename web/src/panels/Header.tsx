import {
  CircleHelp,
  FileCode,
  FilePlus,
  FolderOpen,
  Image,
  LayoutGrid,
  Link,
  Redo2,
  Shapes,
  SunMoon,
  Undo2,
} from "lucide-react";

import icon from "../icon.svg";
import { redo, undo } from "../session/document";
import { askWhatToOpen } from "../session/opening";
import { link, saveModel, savePng, saveSvg } from "../session/sharing";
import { set, useEditor } from "../session/state";
import { Button, IconButton } from "./parts";

const THEME = "pencilmark.theme";
const page = document.documentElement.style;

try {
  page.colorScheme = localStorage.getItem(THEME) ?? "";
} catch {
  // With no storage, the theme is the system's.
}

function flipTheme() {
  const isDark = page.colorScheme
    ? page.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.colorScheme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(THEME, page.colorScheme);
  } catch {
    // It then lasts as long as the page.
  }
}

export function Header() {
  const canUndo = useEditor((it) => it.canUndo);
  const canRedo = useEditor((it) => it.canRedo);
  const title = useEditor((it) => it.outline?.heading[0].value);
  return (
    <header>
      <div className="brand">
        <img src={icon} alt="" />
        <b>pencilmark</b>
      </div>
      <nav aria-label="Puzzles">
        <Button icon={FilePlus} label="New" onClick={() => set({ dialog: "new" })} />
        <Button icon={FolderOpen} label="Open" onClick={askWhatToOpen} />
        <Button icon={LayoutGrid} label="Gallery" onClick={() => set({ dialog: "gallery" })} />
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
      </nav>
      <h1>{title || "Untitled puzzle"}</h1>
      <div className="share" role="group" aria-label="Share">
        <Button icon={Link} label="SudokuPad" onClick={() => link("sudokupad")} />
        <Button icon={Link} label="puzz.link" onClick={() => link("puzzlink")} />
        <Button icon={Shapes} label="SVG" onClick={saveSvg} />
        <Button icon={Image} label="PNG" onClick={savePng} />
        <Button icon={FileCode} label="Model" onClick={saveModel} />
      </div>
      <div className="options">
        <IconButton icon={SunMoon} label="Light or dark" onClick={flipTheme} />
        <IconButton icon={CircleHelp} label="Help" onClick={() => set({ dialog: "help" })} />
      </div>
    </header>
  );
}
