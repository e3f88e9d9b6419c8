// The drafts in IndexedDB. docs/formats.md names its version.
import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";

/** That of src/link/state.rs. The fields that are not named here are only passed on. */
export interface State {
  name?: string;
  ir: string;
  patterns?: string;
  /** For each of its tables, whether the user opened it. */
  ownTables?: boolean[];
}

/** What the list needs. The state is in a store of its own, so that listing reads no large text. */
export interface Entry {
  id: string;
  name: string;
  time: number;
  size: number;
  /** It stays until the user deletes it. */
  isEdited: boolean;
  /** It is a paste or a result that has not been changed since. */
  isCreated?: boolean;
  preview?: string;
  /** Changes with each new text. Another than this tab last saw means that another tab has written. */
  revision: string;
}

export interface Draft {
  entry: Entry;
  state: State;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  states: { key: string; value: State };
}

/** How many drafts stay that were opened from a file and never edited. */
const MOST_UNEDITED = 12;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  const database = await openDB<Schema>("irscope", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: "id" });
      database.createObjectStore("states");
    },
    blocking: () => database.close(),
  });
  return database;
}

/** A browser closes the database when the site's data is cleared, so a failure is tried again on a new connection. */
async function use<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  try {
    return await work(await (connection ??= connect()));
  } catch {
    connection?.then((database) => database.close()).catch(() => undefined);
    connection = connect();
    return work(await connection);
  }
}

function change<T>(work: (entries: Store<"entries">, states: Store<"states">) => Promise<T>): Promise<T> {
  return use(async (database) => {
    const transaction = database.transaction(["entries", "states"], "readwrite");
    const [result] = await Promise.all([work(transaction.objectStore("entries"), transaction.objectStore("states")), transaction.done]);
    return result;
  });
}

type Store<Name extends "entries" | "states"> = IDBPObjectStore<Schema, ("entries" | "states")[], Name, "readwrite">;

export const latestFirst = (a: Entry, b: Entry): number => b.time - a.time;

export const list = (): Promise<Entry[]> => use((database) => database.getAll("entries"));

export function read(id: string): Promise<Draft | undefined> {
  return use(async (database) => {
    const transaction = database.transaction(["entries", "states"]);
    const [entry, state] = await Promise.all([transaction.objectStore("entries").get(id), transaction.objectStore("states").get(id)]);
    return entry && state && { entry, state };
  });
}

/** Stores `state` under the entry that `decide` makes of the present one, unless it makes none. */
export function write(id: string, state: State, decide: (old?: Entry) => Entry | undefined): Promise<Entry | undefined> {
  return change(async (entries, states) => {
    const all = await entries.getAll();
    const entry = decide(all.find((entry) => entry.id === id));
    if (!entry) return undefined;
    const unedited = all.filter((other) => !other.isEdited && other.id !== entry.id).sort(latestFirst);
    const evictions = unedited.slice(entry.isEdited ? MOST_UNEDITED : MOST_UNEDITED - 1).flatMap(({ id }) => [entries.delete(id), states.delete(id)]);
    await Promise.all([states.put(state, entry.id), entries.put(entry), ...evictions]);
    return entry;
  });
}

export function amend(id: string, fields: Partial<Entry>): Promise<void> {
  return change(async (entries) => {
    const entry = await entries.get(id);
    if (entry) await entries.put({ ...entry, ...fields });
  });
}

export const remove = (id: string): Promise<unknown> => change((entries, states) => Promise.all([entries.delete(id), states.delete(id)]));
