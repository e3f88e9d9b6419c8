// A page that is closing cannot wait for IndexedDB. So what is unsaved goes to localStorage, for the next page to store.
import type { State } from "./database";
import { type Patch, patchFor } from "./text";

export type SaveReason = "Opened" | "Created" | "Edited";

export interface Rescued {
  id: string;
  /** The revision that this would have been. */
  revision: string;
  reason: SaveReason;
  /** Its IR is empty if there are patches. */
  state: State;
  /** The revisions that the database may have. If the text is too long, each comes with the way from it to this one. */
  bases: { revision: string; patch?: Patch }[];
}

const PREFIX = "irscope.1.unsaved.";

/** Storage may be full or blocked. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Tells whether there was room. */
export function putAside(draft: Omit<Rescued, "bases">, bases: { revision: string; ir: string }[]): boolean {
  const put = (rescued: Rescued) => attempt(() => (localStorage.setItem(PREFIX + draft.revision, JSON.stringify(rescued)), true)) ?? false;
  if (put({ ...draft, bases: bases.map(({ revision }) => ({ revision })) })) return true;
  const patches = bases.map(({ revision, ir }) => ({ revision, patch: patchFor(ir, draft.state.ir) }));
  return patches.length > 0 && put({ ...draft, state: { ...draft.state, ir: "" }, bases: patches });
}

export const discard = (revision: string): void => attempt(() => localStorage.removeItem(PREFIX + revision));

export function findRescued(): Rescued[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.flatMap((key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? "") as Rescued) ?? []);
}
