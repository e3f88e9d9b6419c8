// CodeMirror, behind www/platform/editor.ts. No application logic lives here.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, type Text, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate, drawSelection, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { isStandalone } from "../platform/assets";
import { settings } from "../platform/settings";
import { Assistant, type Question } from "./assist";
import { Backlog } from "./backlog";
import { crlf } from "./crlf";
import { difference } from "./difference";
import { addFile, files, partAt } from "./files";
import { languages } from "./languages";
import { type Mark, type Span, clearLayers, markLayers, setLayer } from "./marks";

/** What the user did. The names are those of `EditorEvent` in Rust. */
type EditorEvent =
  | "Edited"
  | "Overwritten"
  | "PastedOver"
  | "Left"
  | { Cursor: number }
  | { Hover: number | null }
  | { Definition: number }
  | { Rename: number }
  | Question;

interface Diagnostic {
  span: Span;
  severity: "error" | "warning" | "note";
  message: string;
}

const fromApp = Annotation.define<boolean>();
const mode = new Compartment();
const undoHistory = new Compartment();
/** How many characters of replaced text the undo history may hold before it starts over. Earlier texts are in Recent. */
const MOST_UNDOABLE = 6 << 20;
const READ_ONLY = [EditorState.readOnly.of(true), EditorView.editorAttributes.of({ class: "read-only" })];

const PATTERN_HINT = `Paste or drop patterns in DRR, C++ or PDLL:

def AddThenSubtract : Pat<
  (Arith_SubIOp (Arith_AddIOp $x, $y, $_), $y, $_),
  (replaceWithValue $x)>;

Or select an op, and press “Make a pattern”.`;

const WORDING = {
  mlir: { label: "IR", hint: "Paste MLIR, or drop a file" },
  patterns: { label: "Patterns", hint: PATTERN_HINT },
};

/** Chromium names no target if the line was redrawn since it was selected. */
function replacedRange(event: InputEvent): StaticRange | undefined {
  const selection = getSelection();
  return event.getTargetRanges()[0] ?? (selection?.rangeCount ? selection.getRangeAt(0) : undefined);
}

export class Editor {
  private readonly view: EditorView;
  /** The user's own text and undo history, while a read-only text is shown in their place. */
  private parked: EditorState | undefined;
  private readonly backlog = new Backlog();
  /** The user's text, while it waits in the backlog. */
  private coming: string | undefined;
  /** CodeMirror narrows a change to the part that differs, so its size does not tell this. */
  private inputReplacesAll = false;
  /** How many characters have been taken out since the undo history began. */
  private undoable = 0;
  private hovered: number | null = null;
  private readonly assistant = new Assistant((question) => this.notify(question));

  constructor(
    language: keyof typeof languages,
    private readonly notify: (event: EditorEvent) => void,
  ) {
    const extensions = [
      crlf,
      settings?.readOnly ? EditorState.readOnly.of(true) : [],
      mode.of([]),
      languages[language],
      lineNumbers({ formatNumber: (line, state) => String(line - (partAt(state)?.line ?? 1) + 1) }),
      drawSelection(),
      bracketMatching(),
      indentOnInput(),
      undoHistory.of(history()),
      search({ top: true }),
      markLayers,
      this.assistant.hover,
      language === "patterns" ? [files, this.assistant.completion, EditorView.lineWrapping] : this.nameCommands(),
      placeholder(WORDING[language].hint),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "Escape", run: () => this.leave() }]),
      EditorView.contentAttributes.of({ "aria-label": WORDING[language].label, tabindex: "0" }),
      EditorView.updateListener.of((update) => this.report(update)),
      EditorView.domEventHandlers({
        mousemove: (event) => this.hover(event.buttons ? null : this.offsetUnder(event)),
        mouseleave: () => this.hover(null),
      }),
      // What is typed must go into the text that is about to appear.
      EditorView.domEventObservers({ keydown: () => this.backlog.flush(), paste: () => this.backlog.flush() }),
      EditorView.domEventObservers({ paste: () => this.limitHistory() }),
      EditorView.domEventObservers({ beforeinput: (event) => void (this.inputReplacesAll = this.coversAll(replacedRange(event))) }),
    ];
    this.view = new EditorView({ extensions });
    this.keepCursorInSight();
  }

  get dom(): HTMLElement {
    return this.view.dom;
  }

  /** Takes the texts that were shown before there was an editor. */
  begin(own: string, readOnly: string | undefined): void {
    this.replaceAll(own);
    this.clearHistory();
    if (readOnly !== undefined) this.patch(readOnly);
  }

  /** The user's own text, even while another is shown. */
  snapshot(): Text | string {
    return this.coming ?? (this.parked ?? this.view.state).doc;
  }

  private has(text: string): boolean {
    return text.length === this.snapshot().length && text === this.snapshot().toString();
  }

  /** To be called before a change, which can then still be undone. */
  private limitHistory(): void {
    if (this.undoable > MOST_UNDOABLE && !this.parked) this.clearHistory();
  }

  clearHistory(): void {
    this.undoable = 0;
    for (const extension of [[], history()]) this.view.dispatch({ effects: undoHistory.reconfigure(extension) });
  }

  lines(): number {
    this.backlog.flush();
    return this.view.state.doc.lines;
  }

  shownText(): string {
    this.backlog.flush();
    return this.view.state.doc.toString();
  }

  /** Adds to the end of the text. Gives the offset of the last character that is not a space. */
  append(text: string): number {
    this.backlog.flush();
    const from = this.view.state.doc.length;
    this.view.dispatch({ changes: { from, insert: text }, annotations: [fromApp.of(true), isolateHistory.of("full")] });
    return from + text.trimEnd().length;
  }

  addFile(ending: string, isHelper: boolean): void {
    addFile(this.view, ending, isHelper);
  }

  answer(ticket: number, answer: unknown): void {
    this.assistant.answer(ticket, answer);
  }

  /** Replaces the user's text. Undo brings it back. */
  setText(text: string): void {
    this.backlog.flush();
    this.replaceAll(text);
  }

  /** The same, once the graph of that text has been drawn. */
  setTextAfterGraph(text: string): void {
    this.backlog.flush();
    if (this.has(text)) return this.replaceAll(text);
    this.coming = text;
    this.backlog.defer(() => this.replaceAll(text));
  }

  private replaceAll(text: string): void {
    this.coming = undefined;
    this.unpark();
    this.limitHistory();
    this.view.dispatch({
      changes: this.has(text) ? [] : { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [fromApp.of(true), isolateHistory.of("full")],
    });
  }

  /** Shows `text` in place of the user's own, or their own again. The scroll position stays. */
  showReadOnly(text: string | undefined): void {
    if (text !== undefined) return this.backlog.defer(() => this.patch(text));
    this.backlog.flush();
    this.unpark();
  }

  private unpark(): void {
    if (this.parked) {
      const { scrollTop, scrollLeft } = this.view.scrollDOM;
      this.view.setState(this.parked);
      this.parked = undefined;
      this.view.scrollDOM.scrollTo(scrollLeft, scrollTop);
    }
  }

  /** A step changes a few lines, and drawing the others again would take longer than the step. */
  private patch(text: string): void {
    this.parked ??= this.view.state;
    this.view.dispatch({
      changes: difference(this.view.state.doc, text),
      effects: [mode.reconfigure(READ_ONLY), clearLayers.of(null)],
      annotations: [fromApp.of(true), Transaction.addToHistory.of(false)],
    });
  }

  /** Makes these replacements as one edit of the user's. */
  replace(edits: [Span, string][]): void {
    this.backlog.flush();
    const changes = edits.map(([{ start, end }, insert]) => ({ from: start, to: end, insert }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  setDiagnostics(diagnostics: Diagnostic[]): void {
    this.backlog.inTurn(() => {
      if (diagnostics.length + diagnosticCount(this.view.state) === 0) return;
      const placed = diagnostics.map(({ span, severity, message }) => ({
        from: this.clamp(span.start),
        to: this.clamp(span.end),
        severity: severity === "note" ? ("info" as const) : severity,
        message,
      }));
      this.view.dispatch(setDiagnostics(this.view.state, placed));
    });
  }

  setMarks(layer: string, marks: Mark[]): void {
    this.backlog.inTurn(() => {
      if (marks.length + (this.view.state.field(markLayers).get(layer)?.size ?? 0) === 0) return;
      this.view.dispatch({ effects: setLayer.of({ layer, marks }) });
    });
  }

  /** Puts the cursor at `offset`, and scrolls there if it is out of sight. */
  reveal(offset: number, focus: boolean): void {
    this.backlog.inTurn(() => {
      const anchor = this.clamp(offset);
      this.view.dispatch({
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor, { yMargin: Math.min(120, this.view.dom.clientHeight / 3), xMargin: 120 }),
        annotations: fromApp.of(true),
      });
      if (focus) this.view.focus();
    });
  }

  /** Scrolls to `offset` if it is out of sight, and leaves the cursor alone unless that is in another file. */
  scrollTo(offset: number): void {
    if (this.coming !== undefined) this.backlog.flush();
    const anchor = this.clamp(offset);
    if (partAt(this.view.state, anchor) !== partAt(this.view.state)) this.view.dispatch({ selection: { anchor }, annotations: fromApp.of(true) });
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.clamp(offset), { yMargin: this.view.dom.clientHeight * 0.45 }) });
  }

  /** The keys and the click by which other editors go to a definition, find uses and rename. */
  private nameCommands(): Extension {
    const atCursor = (event: (offset: number) => EditorEvent) => (view: EditorView) => {
      this.notify(event(view.state.selection.main.head));
      return true;
    };
    const definition = atCursor((offset) => ({ Definition: offset }));
    return [
      keymap.of([
        { key: "F12", run: definition, shift: definition },
        { key: "F2", run: atCursor((offset) => ({ Rename: offset })) },
      ]),
      EditorView.domEventHandlers({
        mousedown: (event) => {
          const offset = event.ctrlKey || event.metaKey ? this.offsetUnder(event) : null;
          if (offset !== null) this.notify({ Definition: offset });
          return offset !== null;
        },
      }),
    ];
  }

  /** The list of problems takes its room from the editor, and must not take the line that is being typed. */
  private keepCursorInSight(): void {
    const { scrollDOM } = this.view;
    let height = 0;
    new ResizeObserver(() => {
      const before = height;
      height = scrollDOM.clientHeight;
      if (height >= before || !this.view.hasFocus) return;
      const { head } = this.view.state.selection.main;
      const top = this.view.lineBlockAt(head).top - scrollDOM.scrollTop;
      if (top >= 0 && top < before) this.view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: 24 }) });
    }).observe(scrollDOM);
  }

  private coversAll(range: StaticRange | undefined): boolean {
    if (!range || range.collapsed) return false;
    const from = this.view.posAtDOM(range.startContainer, range.startOffset);
    return this.view.posAtDOM(range.endContainer, range.endOffset) - from === this.view.state.doc.length;
  }

  private leave(): boolean {
    // An embedded playground may have been asked to show no graph.
    if (!settings) this.notify("Left");
    return !settings;
  }

  private clamp(offset: number): number {
    return Math.min(offset, this.view.state.doc.length);
  }

  private report(update: ViewUpdate): void {
    if (!this.parked) update.changes.iterChangedRanges((from, to) => (this.undoable += to - from));
    if (update.transactions.every((transaction) => transaction.annotation(fromApp))) return;
    if (update.docChanged) {
      // An exported file keeps no draft.
      if (isStandalone()) onbeforeunload = (event) => event.preventDefault();
      const isPaste = update.transactions.some((transaction) => transaction.isUserEvent("input.paste"));
      const { length } = update.startState.doc;
      let isWhole = this.inputReplacesAll;
      this.inputReplacesAll = false;
      update.changes.iterChangedRanges((from, to) => (isWhole ||= to - from === length));
      if (isWhole && isPaste) this.notify("PastedOver");
      else this.notify(isWhole && length > 1 ? "Overwritten" : "Edited");
    } else if (update.selectionSet && update.state.selection.main.empty) {
      this.notify({ Cursor: update.state.selection.main.head });
    }
  }

  /** The character under the pointer; none beyond the end of a line. */
  private offsetUnder(event: MouseEvent): number | null {
    const offset = this.view.posAtCoords(event);
    const place = offset === null ? null : this.view.coordsAtPos(offset);
    if (offset === null || !place || Math.abs(place.left - event.x) > this.view.defaultCharacterWidth) return null;
    return event.x < place.left ? Math.max(0, offset - 1) : offset;
  }

  private hover(offset: number | null): void {
    if (offset !== this.hovered) this.notify({ Hover: (this.hovered = offset) });
  }
}
