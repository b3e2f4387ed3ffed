import { Info, TriangleAlert, X } from "lucide-react";

import { saveModel } from "../session/sharing";
import { type Notice, set, useEditor } from "../session/state";
import { IconButton, Prose } from "./parts";

function Line({ text, isError, action, onClose }: Notice & { onClose?: () => void }) {
  return (
    <div className={isError ? "notice error" : "notice"} role={isError ? "alert" : "log"}>
      {isError ? <TriangleAlert /> : <Info />}
      <p>
        <Prose text={text} />
      </p>
      {action && <button onClick={action.run}>{action.name}</button>}
      {onClose && <IconButton icon={X} label="Dismiss" onClick={onClose} />}
    </div>
  );
}

export function Notices() {
  const notice = useEditor((it) => it.notice);
  const isUnsaved = useEditor((it) => it.isUnsaved);
  return (
    <div className="notices">
      {isUnsaved && (
        <Line
          isError
          text="This browser will not store the puzzle. Only the address has it."
          action={{ name: "Save the model", run: saveModel }}
        />
      )}
      {notice && <Line {...notice} onClose={() => set({ notice: undefined })} />}
    </div>
  );
}
