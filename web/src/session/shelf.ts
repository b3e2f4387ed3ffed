// The user's puzzles, in the browser's own storage.

const PREFIX = "pencilmark.puzzle.";

export interface Saved {
  id: string;
  text: string;
  /** As `Date.now` gives it. */
  time: number;
}

/** What storage would not take lasts as long as the page. */
const unstored = new Map<string, Saved>();

export function read(id: string): Saved | undefined {
  try {
    const saved = unstored.get(id) ?? (JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Saved);
    return typeof saved.text === "string" ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it will outlast the page. */
export function write(saved: Saved): boolean {
  try {
    localStorage.setItem(PREFIX + saved.id, JSON.stringify(saved));
    unstored.delete(saved.id);
    return true;
  } catch {
    unstored.set(saved.id, saved);
    return false;
  }
}

export function remove(id: string) {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** The latest first. */
export function all(): Saved[] {
  const ids = new Set([...storedIds(), ...unstored.keys()]);
  return [...ids].flatMap((id) => read(id) ?? []).sort((a, b) => b.time - a.time);
}

export const isAllStored = () => unstored.size === 0;
