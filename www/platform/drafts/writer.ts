// One draft as one tab writes it.
import * as database from "./database";
import type { Draft, Entry, State } from "./database";
import { type Rescued, type SaveReason, discard, putAside } from "./rescue";
import { applyPatch, changedLine, headline } from "./text";

/** A text that is made a string only when it is needed. CodeMirror's documents are such, and never change. */
export interface Snapshot {
  readonly length: number;
  toString(): string;
}

interface Version {
  revision: string;
  /** Without its IR. */
  state: State;
  ir: Snapshot;
  time: number;
  /** None if only the view has changed. */
  reason?: SaveReason;
}

/** Up to this length a text is compared with its last version, to tell what was edited. */
const SHORT_TEXT = 1 << 20;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Writer {
  id = newId();
  /** The latest version that is not known to be stored. */
  unsaved?: Version;
  /** Why the last write failed, as the rest of a sentence about the storage. */
  failure?: string;
  private stored?: Version;
  private writing?: Version;
  /** The revision that is put aside in localStorage. */
  private rescued?: string;

  static of({ entry, state }: Draft): Writer {
    const writer = new Writer();
    writer.id = entry.id;
    writer.stored = { revision: entry.revision, state, ir: state.ir, time: entry.time };
    return writer;
  }

  /** Goes on where a page that was closed left off. */
  static async recover({ id, revision, reason, state, bases }: Rescued): Promise<Writer | undefined> {
    const draft = await database.read(id).catch(() => undefined);
    if (draft?.entry.revision === revision) return void discard(revision);
    const base = bases.find((base) => base.revision === draft?.entry.revision);
    const writer = draft && base ? Writer.of(draft) : new Writer();
    const ir = draft && base?.patch ? applyPatch(draft.state.ir, base.patch) : state.ir;
    if (!base && bases.some((base) => base.patch)) return undefined;
    writer.id = id;
    writer.unsaved = { revision, state, ir, time: Date.now(), reason };
    writer.rescued = revision;
    return writer;
  }

  get revision(): string | undefined {
    return (this.unsaved ?? this.stored)?.revision;
  }

  /** Whether it has unsaved text that exists nowhere else. */
  get isAtRisk(): boolean {
    return this.unsaved?.reason === "Created" || this.unsaved?.reason === "Edited";
  }

  get isEmpty(): boolean {
    const version = this.unsaved ?? this.stored;
    return version?.ir.length === 0 && !version.state.patterns;
  }

  change(state: State, ir: Snapshot, reason?: SaveReason): void {
    const revision = reason ? newId() : this.revision;
    // A change of view does not bring back a draft that was deleted.
    if (revision === undefined) return;
    const keepsReason = !reason || (reason === "Opened" && this.isAtRisk);
    this.unsaved = { revision, state, ir, time: Date.now(), reason: keepsReason ? this.unsaved?.reason : reason };
  }

  /** What is unsaved, as it would be stored. */
  unsavedDraft(): Draft | undefined {
    return this.unsaved && { entry: this.entry(this.unsaved), state: { ...this.unsaved.state, ir: this.unsaved.ir.toString() } };
  }

  /** If another tab has written the draft, this one forks it. */
  async write(): Promise<void> {
    const version = this.unsaved;
    if (!version) return;
    this.writing = version;
    const ir = version.ir.toString();
    const decide = (old?: Entry) => {
      const isForeign = old !== undefined && old.revision !== this.stored?.revision && old.revision !== version.revision;
      // A change of view alone is not worth a second copy.
      if (!version.reason) return old && !isForeign ? { ...old, time: version.time } : undefined;
      return { ...this.entry({ ...version, ir }, old), id: isForeign ? version.revision : this.id };
    };
    try {
      const entry = await database.write(this.id, { ...version.state, ir }, decide);
      this.id = entry?.id ?? this.id;
      this.stored = version;
      this.failure = undefined;
    } catch (error) {
      const cause = error instanceof Error && error.name === "QuotaExceededError" ? "is full" : "is blocked";
      if (version.reason) return void (this.failure = cause);
    }
    if (this.unsaved === version) this.forget();
  }

  /** Drops what is unsaved. */
  forget(): void {
    this.unsaved = undefined;
    this.failure = undefined;
    if (this.rescued) discard(this.rescued);
    this.rescued = undefined;
  }

  /** For when the page may be about to close. Tells whether the next page will find the text. */
  rescue(): boolean {
    const version = this.unsaved;
    if (!version?.reason || version.revision === this.rescued) return true;
    const bases = [...new Set([this.stored, this.writing])].flatMap((base) => (base ? { revision: base.revision, ir: base.ir.toString() } : []));
    const state = { ...version.state, ir: version.ir.toString() };
    if (!putAside({ id: this.id, revision: version.revision, reason: version.reason, state }, bases)) return false;
    if (this.rescued) discard(this.rescued);
    this.rescued = version.revision;
    return true;
  }

  private entry({ revision, state, ir, time, reason }: Version, old?: Entry): Entry {
    const text = ir.toString();
    const before = reason === "Edited" && ir.length <= SHORT_TEXT ? this.stored : undefined;
    const changed = before && (changedLine(before.ir.toString(), text) || changedLine(before.state.patterns ?? "", state.patterns ?? ""));
    return {
      id: this.id,
      name: state.name ?? "Untitled",
      time,
      size: text.length + (state.patterns?.length ?? 0),
      isEdited: reason !== "Opened" || (old?.isEdited ?? false),
      isCreated: reason === "Created" || (reason === "Opened" && old?.isCreated === true),
      preview: changed || (old?.preview ?? headline(text)),
      revision,
    };
  }
}
