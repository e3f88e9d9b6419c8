// The user's documents, kept in the browser, as src/web/drafts.rs sees them.
import { noteDraft } from "../history";
import * as database from "./database";
import type { Draft, Entry, State } from "./database";
import { type SaveReason, attempt, findRescued } from "./rescue";
import { headline } from "./text";
import { type Snapshot, Writer } from "./writer";

/** The names are those of `DraftChoice` in Rust. */
type Choice = "Latest" | "Own" | "Previous" | { Id: string };

interface Status {
  rows: { id: string; name: string; preview: string; about: string; isOpen: boolean; isDeleted: boolean }[];
  failure?: string;
}

/** In sessionStorage: the id of this tab's draft, and its revision, which still finds it if it has been forked. */
const OWN_ID = "irscope.1.draft";
const OWN_REVISION = "irscope.1.revision";
/** A longer text is not stored while it is as its file has it. */
const LONGEST_UNEDITED = 32 << 20;
/** Up to this length a text is stored at each keystroke. */
const STORED_AT_ONCE = 1 << 17;
/** How long typing in a longer text must pause before it is stored, in milliseconds. */
const PAUSE = 250;

function about({ time, size, isEdited, isCreated }: Entry): string {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${isCreated ? "Created" : isEdited ? "Edited" : "Opened"} ${when} · ${Math.ceil(size / 1000).toLocaleString()} kB`;
}

export class DraftStore {
  private current = new Writer();
  private previous?: Writer;
  /** That of the draft which `load` gave last. */
  private loaded?: Writer;
  /** The writers with something to store. If storage fails, they hold their drafts for as long as the page lives. */
  private readonly pending = new Set<Writer>();
  /** Kept so that deleting can be undone. */
  private readonly deleted = new Map<string, { draft: Draft; wasOpenAs?: Writer }>();
  /** All work on the database is done in turn. */
  private queue: Promise<unknown> = Promise.resolve();
  private pause?: ReturnType<typeof setTimeout>;
  private hasAskedToPersist = false;

  constructor(private readonly onStatus: (status: Status) => void) {
    addEventListener("beforeunload", (event) => void (this.rescue() || event.preventDefault()));
    // Phones close pages without that event.
    addEventListener("pagehide", () => this.rescue());
    addEventListener("visibilitychange", () => this.flush());
    addEventListener("focus", () => this.flush());
    void this.later(async () => {
      for (const rescued of findRescued()) {
        const writer = await Writer.recover(rescued);
        if (writer) this.pending.add(writer);
      }
    });
    this.flush();
  }

  save(state: State, ir: Snapshot, ownTables: boolean[], reason: SaveReason | null): void {
    const writer = this.current;
    const isUnedited = writer.revision === undefined && reason === "Opened";
    if (!isUnedited || ir.length <= LONGEST_UNEDITED) writer.change({ ...state, ownTables }, ir, reason ?? undefined);
    this.rememberOwn();
    this.pending.add(writer);
    clearTimeout(this.pause);
    if (ir.length <= STORED_AT_ONCE) this.flush();
    else this.pause = setTimeout(() => this.flush(), PAUSE);
    if (writer.isAtRisk && !this.hasAskedToPersist) {
      this.hasAskedToPersist = true;
      // Otherwise the browser may clear the drafts when the disk runs low. Over plain HTTP there is no way to ask.
      attempt(() => void navigator.storage.persist().catch(() => false));
    }
  }

  load(choice: Choice): Promise<{ id: string; state: State; ownTables: boolean[] } | undefined> {
    this.flush();
    const previous = this.previous;
    return this.later(async () => {
      const id = choice === "Previous" ? previous?.id : typeof choice === "object" ? choice.Id : await this.ownId(choice === "Latest");
      const draft = id === undefined ? undefined : await this.read(id);
      if (!draft) return undefined;
      this.loaded = this.pendingWriter(draft.entry.id) ?? Writer.of(draft);
      return { id: draft.entry.id, state: { ...draft.state, name: draft.entry.name }, ownTables: draft.state.ownTables ?? [] };
    });
  }

  /** Later saves go to the draft that was just loaded, or without an id to a new one. */
  switchTo(id?: string): void {
    const left = this.current;
    if (left.isEmpty && left.id !== id) {
      void this.later(() => (left.forget(), database.remove(left.id)));
    } else {
      this.previous = left;
    }
    this.current = id !== undefined && this.loaded ? this.loaded : new Writer();
    this.loaded = undefined;
    if (id !== undefined) this.rememberOwn();
    this.flush();
  }

  rename(id: string, name: string): void {
    this.change(async () => {
      const unsaved = this.pendingWriter(id)?.unsaved;
      if (unsaved) unsaved.state.name = name;
      await database.amend(id, { name });
    });
  }

  delete(id: string): void {
    this.change(async () => {
      const draft = await this.read(id);
      if (!draft) return;
      this.pendingWriter(id)?.forget();
      const isOpen = id === this.current.id;
      if (isOpen) this.current = new Writer();
      this.deleted.set(id, { draft, wasOpenAs: isOpen ? this.current : undefined });
      await database.remove(id);
    });
  }

  undelete(id: string): void {
    this.change(async () => {
      const { draft, wasOpenAs } = this.deleted.get(id) ?? {};
      if (!draft) return;
      this.deleted.delete(id);
      const writer = Writer.of(draft);
      if (wasOpenAs === this.current && wasOpenAs.revision === undefined) this.current = writer;
      await database.write(id, draft.state, () => draft.entry).catch(() => {
        writer.change(draft.state, draft.state.ir, "Edited");
        this.pending.add(writer);
      });
    });
  }

  forgetDeleted(): void {
    this.change(() => Promise.resolve(this.deleted.clear()));
  }

  private later<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.queue.then(work).catch(() => undefined);
    this.queue = done;
    return done;
  }

  private change(work: () => Promise<void>): void {
    void this.later(work);
    this.flush();
  }

  /** Stores all that is unsaved, and tells the page how things stand. */
  private flush(): void {
    void this.later(async () => {
      for (const writer of [...this.pending]) {
        const id = writer.id;
        await writer.write();
        if (!writer.unsaved) this.pending.delete(writer);
        if (writer === this.current && writer.id !== id) this.rememberOwn();
      }
      const entries = [...(await this.entries()), ...[...this.deleted.values()].map(({ draft }) => draft.entry)];
      const row = async (entry: Entry) => ({
        id: entry.id,
        name: entry.name,
        preview: entry.preview ?? (await this.addPreview(entry.id)),
        about: about(entry),
        isOpen: entry.id === this.current.id,
        isDeleted: this.deleted.has(entry.id),
      });
      const rows = await Promise.all(entries.sort(database.latestFirst).map(row));
      this.onStatus({ rows, failure: [...this.pending].find((writer) => writer.failure)?.failure });
    });
  }

  /** For a draft that was stored without one. */
  private async addPreview(id: string): Promise<string> {
    const preview = headline((await this.read(id))?.state.ir ?? "");
    await database.amend(id, { preview }).catch(() => undefined);
    return preview;
  }

  /** Tells whether the page can close without a loss. */
  private rescue(): boolean {
    return [...this.pending].filter((writer) => (!writer.rescue() || writer.failure) && writer.isAtRisk).length === 0;
  }

  private pendingWriter(id: string): Writer | undefined {
    return [...this.pending].find((writer) => writer.id === id && writer.unsaved);
  }

  private async read(id: string): Promise<Draft | undefined> {
    return this.pendingWriter(id)?.unsavedDraft() ?? database.read(id);
  }

  /** Those that are stored, and those that could not be. */
  private async entries(): Promise<Entry[]> {
    const stored = await database.list().catch(() => []);
    const failed = [...this.pending].flatMap((writer) => (writer.failure && writer.unsavedDraft()?.entry) || []);
    return [...new Map([...stored, ...failed].map((entry) => [entry.id, entry])).values()];
  }

  private rememberOwn(): void {
    noteDraft(this.current.id);
    attempt(() => {
      sessionStorage.setItem(OWN_ID, this.current.id);
      sessionStorage.setItem(OWN_REVISION, this.current.revision ?? "");
    });
  }

  private async ownId(orLatest: boolean): Promise<string | undefined> {
    const entries = (await this.entries()).sort(database.latestFirst);
    const [id, revision] = [OWN_ID, OWN_REVISION].map((key) => attempt(() => sessionStorage.getItem(key)));
    const own = entries.find((entry) => entry.revision === revision) ?? entries.find((entry) => entry.id === id);
    return (own ?? (orLatest ? entries[0] : undefined))?.id;
  }
}
