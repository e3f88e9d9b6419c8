// What `<ir-scope>` and the playground in its iframe say to each other. src/web/embed.rs has the same.

export type HostRequest =
  | { Open: { name: string; ir: string; patterns: string } }
  | { OpenFile: [{ name: string; patterns: string }, Uint8Array] }
  | { Go: number }
  | { Select: { line: number; col: number } | null }
  | { Theme: string };

export interface Report {
  step: number;
  steps: number;
  /** The patterns have yet to run, so `steps` says nothing. */
  isLoading: boolean;
  selection: string | null;
  lines: number;
  picture: [width: number, height: number];
}

export type FrameMessage =
  | "Ready"
  /** The text that was sent is a saved document, and so not the IR. */
  | "Unpacks"
  /** Why nothing could be opened. */
  | { Failed: string }
  | { Shown: { step: number; steps: number; isLoading: boolean; selection: string | null; height: number } }
  | { Edited: { source: string; patterns: string } };

/** A page that was opened from disk has the origin `null`, which cannot be named as a target. */
export function send(target: Window, origin: string, body: HostRequest | FrameMessage): void {
  target.postMessage({ irscope: 1, body }, origin === "null" ? "*" : origin);
}

/** The body of a message, if it comes from that window at that origin. */
export function unwrap<T>(event: MessageEvent, source: Window | null | undefined, origin: string | null): T | undefined {
  const data = event.data as { irscope?: number; body?: T } | null;
  return source && event.source === source && event.origin === origin && data?.irscope === 1 ? data.body : undefined;
}
