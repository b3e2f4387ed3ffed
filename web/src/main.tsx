import "../../src/render/player/board.css";
import "./styles/base.css";
import "./styles/board.css";
import "./styles/panels.css";
import "./styles/dialogs.css";

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { App } from "./App";
import { start } from "./session/opening";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
start();
