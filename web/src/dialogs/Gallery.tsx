import { FileCode, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";

import firstExample from "../../../docs/pictures/example.puzzle?raw";
import { imageOf, inWords } from "../panels/format";
import { IconButton } from "../panels/parts";
import { helper, open } from "../session/opening";
import * as shelf from "../session/shelf";

const FILES = import.meta.glob<string>("../../../examples/*.puzzle", {
  query: "?raw",
  import: "default",
  eager: true,
});
const FIRST = [
  "killer",
  "doublers",
  "yin_yang_sudoku",
  "loop_sudoku",
  "schrodinger",
  "slitherlink",
  "masyu",
  "heyawake",
];
const rank = (name: string) => FIRST.indexOf(name) + 1 || FIRST.length + 1;
const EXAMPLES = Object.entries(FILES)
  .map(([path, text]) => ({ name: path.replace(/.*\/|\.puzzle$/g, ""), text }))
  .filter(({ name }) => name !== "mixed")
  .sort((a, b) => rank(a.name) - rank(b.name));
/** A model that is slower than this to draw gets no picture, so that the rest do. */
const MILLISECONDS_PER_PICTURE = 3000;

interface Look {
  title?: string;
  picture?: string | null;
}

const looks = new Map<string, Look>();
let turn: Promise<unknown> = Promise.resolve();

function useLook(text: string): Look {
  const [look, setLook] = useState(looks.get(text));
  useEffect(() => {
    const closed = new AbortController();
    turn = turn
      .then(async () => {
        const signal = AbortSignal.any([closed.signal, AbortSignal.timeout(MILLISECONDS_PER_PICTURE)]);
        const found = looks.get(text) ?? (await helper.ask("preview", { text }, { signal }));
        looks.set(text, found);
        setLook(found);
      })
      .catch(() => {});
    return () => closed.abort();
  }, [text]);
  return look ?? {};
}

function Card({ text, name, remark }: { text: string; name: string; remark?: string }) {
  const { title, picture } = useLook(text);
  return (
    <button className="example" onClick={() => open(text)}>
      <span className="sample">{picture ? <img src={imageOf(picture)} alt="" /> : <FileCode />}</span>
      <b>{title || name}</b>
      {remark && <span className="muted">{remark}</span>}
    </button>
  );
}

export function Gallery() {
  const [own, setOwn] = useState(shelf.all);
  const [deleted, setDeleted] = useState<shelf.Saved[]>([]);
  function change(saved: shelf.Saved[]) {
    setDeleted(saved);
    setOwn(shelf.all());
  }
  const remove = (saved: shelf.Saved) => {
    shelf.remove(saved.id);
    change([...deleted, saved]);
  };
  const restore = () => {
    deleted.forEach(shelf.write);
    change([]);
  };
  return (
    <>
      <div className="row">
        <h3>Yours</h3>
        <span className="muted">Every puzzle that you change or open is kept in this browser.</span>
        {deleted.length > 0 && <button onClick={restore}>Bring back {deleted.length} deleted</button>}
      </div>
      <ul className="examples" aria-label="Yours">
        {own.map((saved) => (
          <li key={saved.id}>
            <Card
              text={saved.text}
              name="Untitled puzzle"
              remark={new Date(saved.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            />
            <IconButton icon={Trash2} label="Delete this puzzle" onClick={() => remove(saved)} />
          </li>
        ))}
      </ul>
      <h3>Examples</h3>
      <ul className="examples" aria-label="Examples">
        {[{ name: "variant", text: firstExample }, ...EXAMPLES].map(({ name, text }) => (
          <li key={name}>
            <Card text={text} name={inWords(name)} />
          </li>
        ))}
      </ul>
    </>
  );
}
