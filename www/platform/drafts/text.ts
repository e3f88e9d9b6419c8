// Comparing two versions of a draft's text, and choosing the line that stands for it in the list.

/** Keeps that many characters at each end of a text, and puts `middle` between them. */
export interface Patch {
  head: number;
  middle: string;
  tail: number;
}

function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

export function patchFor(old: string, text: string): Patch {
  const head = commonStart(old, text);
  const room = Math.min(old.length, text.length) - head;
  let tail = 0;
  while (tail < room && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail)) tail++;
  return { head, middle: text.slice(head, text.length - tail), tail };
}

export const applyPatch = (old: string, { head, middle, tail }: Patch): string => old.slice(0, head) + middle + old.slice(old.length - tail);

const PREVIEW_LENGTH = 120;

/** The first function, or else the first line of code. */
export function headline(text: string): string {
  const lines = text.slice(0, 20_000).split("\n").map((line) => line.trim()).filter(Boolean);
  const code = lines.filter((line) => !/^(\/\/|[#!])/.test(line));
  return (code.find((line) => /func\b.*@/.test(line)) ?? code[0] ?? lines[0] ?? "").slice(0, PREVIEW_LENGTH);
}

/** The line of the first change, which tells apart the drafts of one file. Empty if there is none, or it is blank. */
export function changedLine(old: string, text: string): string {
  if (old === text) return "";
  const start = text.slice(0, commonStart(old, text)).lastIndexOf("\n") + 1;
  return text.slice(start, start + 1000).replace(/\n.*/s, "").trim().slice(0, PREVIEW_LENGTH);
}
