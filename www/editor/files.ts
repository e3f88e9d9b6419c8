// Several pattern files in one text, shown one at a time under tabs. src/patterns/split.rs has the format.
import { isolateHistory } from "@codemirror/commands";
import { type ChangeSpec, EditorSelection, EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, type Panel, showPanel } from "@codemirror/view";

export type Language = "pdll" | "drr" | "cpp";

export interface Part {
  /** Empty for what stands before the first marker. */
  name: string;
  isHelper: boolean;
  language: Language;
  /** Where its marker starts. */
  start: number;
  from: number;
  to: number;
  /** The number of its first line in the whole text. */
  line: number;
}

const MARKER = /^\/\/--- (\S+\.(?:td|pdll|cpp|cc|cxx|c|h|hpp|inc))( \(helpers\))?\s*$/i;
const marker = (name: string, isHelper: boolean) => `//--- ${name}${isHelper ? " (helpers)" : ""}\n`;

/** Only for colours. The worker has the last word. */
function languageOf(name: string, head: string): Language {
  if (name) return /\.td(\.inc)?$/i.test(name) ? "drr" : /\.pdll$/i.test(name) ? "pdll" : "cpp";
  const code = head.replace(/\/\/.*/g, "");
  if (/\b(Pat|CPred|NativeCodeCall)<|^\s*(def|include) /m.test(code)) return "drr";
  return /matchAndRewrite|OpRewritePattern|OpConversionPattern|LogicalResult|\bnamespace\b/.test(code) ? "cpp" : "pdll";
}

function split(doc: Text): Part[] {
  const found = [{ name: "", isHelper: false, start: 0, from: 0, line: 1 }];
  let start = 0;
  let line = 1;
  for (const text of doc.iterLines()) {
    const from = start + text.length + 1;
    const [, name, helpers] = (from <= doc.length && MARKER.exec(text)) || [];
    line++;
    if (name) found.splice(start === 0 ? 0 : found.length, 1, { name, isHelper: Boolean(helpers), start, from, line });
    start = from;
  }
  return found.map((part, index) => {
    const to = Math.max(part.from, (found[index + 1]?.start ?? doc.length + 1) - 1);
    return { ...part, to, language: languageOf(part.name, doc.sliceString(part.from, Math.min(to, part.from + 20_000))) };
  });
}

const parts = StateField.define<Part[]>({
  create: (state) => split(state.doc),
  update: (known, transaction) => (transaction.docChanged ? split(transaction.newDoc) : known),
});

/** The file that is shown is the one that has the cursor. `undefined` in an editor of IR. */
export function partAt(state: EditorState, offset = state.selection.main.head): Part | undefined {
  return state.field(parts, false)?.findLast((part) => part.start <= offset);
}

const hidden = EditorView.decorations.compute([parts, "selection"], (state) => {
  const { from = 0, to = state.doc.length } = partAt(state) ?? {};
  const hide = Decoration.replace({ block: true });
  return Decoration.set([from > 0 ? hide.range(0, from - 1) : [], to < state.doc.length ? hide.range(to + 1, state.doc.length) : []].flat());
});

/** Keys and clicks reach only the file that is shown. Searching and undoing go to the others. */
const confined = [
  EditorState.changeFilter.of((transaction) => {
    const { startState } = transaction;
    const part = partAt(startState);
    const isTyped = ["input", "delete", "move"].some((event) => transaction.isUserEvent(event));
    if (!part || !isTyped || transaction.isUserEvent("input.replace") || (part.from === 0 && part.to === startState.doc.length)) return true;
    let isInside = true;
    transaction.changes.iterChangedRanges((from, to) => (isInside &&= from >= part.from && to <= part.to));
    return isInside;
  }),
  EditorState.transactionFilter.of((transaction) => {
    const { state } = transaction;
    const isMove = !transaction.docChanged && ["select", "delete"].some((event) => transaction.isUserEvent(event));
    const part = partAt(isMove && !transaction.isUserEvent("select.search") ? transaction.startState : state);
    const { anchor, head } = state.selection.main;
    const clamp = (offset: number) => Math.max(part?.from ?? 0, Math.min(offset, part?.to ?? offset));
    if (clamp(anchor) === anchor && clamp(head) === head) return transaction;
    return [transaction, { selection: EditorSelection.single(clamp(anchor), clamp(head)), sequential: true }];
  }),
];

function edit(view: EditorView, changes: ChangeSpec, anchor?: number): void {
  view.dispatch({ changes, ...(anchor === undefined ? {} : { selection: { anchor } }), annotations: isolateHistory.of("full") });
}

export function addFile(view: EditorView, ending: string, isHelper: boolean): void {
  const { doc } = view.state;
  const taken = view.state.field(parts).map((part) => part.name);
  const name = (number: number) => `${isHelper ? "helpers" : "patterns"}${number > 1 ? number : ""}.${ending}`;
  let number = 1;
  while (taken.includes(name(number))) number++;
  const insert = (doc.length ? "\n" : "") + marker(name(number), isHelper);
  edit(view, { from: doc.length, insert }, doc.length + insert.length);
  view.focus();
}

function button(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { textContent: text, title, onclick });
}

function tab(view: EditorView, part: Part): HTMLElement {
  const remark = (name: string, isHelper: boolean) => {
    if (MARKER.test(marker(name, isHelper))) edit(view, { from: part.start, to: part.from, insert: marker(name, isHelper) }, part.start + marker(name, isHelper).length);
  };
  const label = part.name.split("/").at(-1) || "patterns";
  const isFront = part === partAt(view.state);
  const open = button(label, `${part.name}\nA double click renames it`.trim(), () => view.dispatch({ selection: { anchor: part.from }, scrollIntoView: true }));
  open.ariaPressed = String(isFront);
  const dom = Object.assign(document.createElement("span"), { className: isFront ? "file front" : "file" });
  dom.append(open);
  if (!isFront || view.state.readOnly) return dom;
  open.onclick = null;
  open.ondblclick = () => remark(prompt("The name by which other files include it", part.name) ?? "", part.isHelper);
  if (part.name && part.language === "cpp") {
    const role = button("helpers only", "Keeps its own patterns off", () => remark(part.name, !part.isHelper));
    dom.append(Object.assign(role, { className: "badge", ariaPressed: String(part.isHelper) }));
  }
  const { length } = view.state.doc;
  const range = part.to < length ? { from: part.start, to: part.to + 1 } : { from: Math.max(0, part.start - 1), to: length };
  dom.append(Object.assign(button("×", "Undo brings it back", () => edit(view, range)), { ariaLabel: `Close ${label}` }));
  return dom;
}

function tabs(view: EditorView): Panel {
  const dom = Object.assign(document.createElement("div"), { className: "files", role: "group", ariaLabel: "Pattern files" });
  const draw = () => {
    const hadFocus = dom.contains(document.activeElement);
    dom.replaceChildren(...view.state.field(parts).map((part) => tab(view, part)));
    if (hadFocus) dom.querySelector<HTMLElement>(".front button")?.focus();
  };
  draw();
  return { dom, top: true, update: ({ state, startState }) => void (partAt(state) === partAt(startState) || draw()) };
}

export const files: Extension = [
  parts,
  hidden,
  confined,
  showPanel.compute([parts], (state) => (state.field(parts).some((part) => part.name) ? tabs : null)),
];
