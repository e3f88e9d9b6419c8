import type { ChangeSpec, Text } from "@codemirror/state";

/** One change that turns `doc` into `text`, and leaves the lines at either end that the two have in common. */
export function difference(doc: Text, text: string): ChangeSpec {
  const room = Math.min(doc.length, text.length);
  let head = 0;
  let tail = 0;
  for (const piece of doc.iter()) {
    if (!text.startsWith(piece, head)) break;
    head += piece.length;
  }
  for (const piece of doc.iter(-1)) {
    if (head + tail + piece.length > room || !text.endsWith(piece, text.length - tail)) break;
    tail += piece.length;
  }
  return { from: head, to: doc.length - tail, insert: text.slice(head, text.length - tail) };
}
