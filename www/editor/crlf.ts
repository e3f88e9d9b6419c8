// In a CRLF text the carriage return is a character of the line. This makes the pair behave as one line break.
import { type ChangeSpec, EditorSelection, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, MatchDecorator, ViewPlugin, type ViewUpdate, keymap } from "@codemirror/view";

const splitsBreak = (doc: Text, offset: number) => offset > 0 && doc.sliceString(offset - 1, offset + 1) === "\r\n";

/** Changes to the new text that finish deleting a break, or give a new break its carriage return. */
function repairs({ changes, startState: { doc }, newDoc }: Transaction): ChangeSpec[] {
  const repairs: ChangeSpec[] = [];
  changes.iterChanges((from, to, start, end, inserted) => {
    if (inserted.length === 0 && splitsBreak(doc, from)) return void repairs.push({ from: start - 1, to: start });
    if (inserted.length === 0 && splitsBreak(doc, to) && to === from + 1) return void repairs.push({ from: end, to: end + 1 });
    // The last line has no break of its own.
    const line = doc.line(Math.max(1, Math.min(doc.lineAt(from).number, doc.lines - 1)));
    if (!splitsBreak(doc, line.to) || to - from === doc.length) return;
    for (const { index } of newDoc.sliceString(start, end + 1).matchAll(/\n/g)) {
      if (!splitsBreak(newDoc, start + index)) repairs.push({ from: start + index, insert: "\r" });
    }
  });
  return repairs;
}

const filter = EditorState.transactionFilter.of((transaction) => {
  if (transaction.docChanged) {
    const changes = transaction.isUserEvent("input") || transaction.isUserEvent("delete") ? repairs(transaction) : [];
    return changes.length > 0 ? [transaction, { changes, sequential: true }] : transaction;
  }
  const { newDoc, newSelection, startState } = transaction;
  if (!newSelection.ranges.some(({ anchor, head }) => splitsBreak(newDoc, anchor) || splitsBreak(newDoc, head))) return transaction;
  const isKey = transaction.isUserEvent("select") && !transaction.isUserEvent("select.pointer");
  const ranges = newSelection.ranges.map(({ anchor, head, goalColumn }) => {
    // A key that moves on from the end of a line goes over the whole break.
    const shift = isKey && startState.selection.main.head === head - 1 ? 1 : -1;
    const place = (offset: number) => (splitsBreak(newDoc, offset) ? offset + (offset === head ? shift : -1) : offset);
    return EditorSelection.range(place(anchor), place(head), goalColumn);
  });
  return [transaction, { selection: EditorSelection.create(ranges, newSelection.mainIndex) }];
});

const returns = new MatchDecorator({ regexp: /\r$/g, decoration: Decoration.replace({}) });

/** A carriage return in the DOM has no box, and CodeMirror then finds no line to move up or down to. */
const hidden = ViewPlugin.define(
  (view) => ({
    decorations: returns.createDeco(view),
    update(this: { decorations: DecorationSet }, update: ViewUpdate) {
      this.decorations = returns.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

const isAtLineEnd = ({ state }: { state: EditorState }) => splitsBreak(state.doc, state.selection.main.head + 1);

export const crlf: Extension = [
  // So that offsets agree with the text that the worker has.
  EditorState.lineSeparator.of("\n"),
  filter,
  hidden,
  keymap.of([{ key: "End", run: (view) => view.state.selection.main.empty && isAtLineEnd(view), shift: isAtLineEnd }]),
];
