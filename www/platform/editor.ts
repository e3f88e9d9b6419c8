// An editor as src/web/texts/editor.rs sees it. www/editor is fetched after the first graph, and by an embedded
// playground only if it shows a text. Until then this holds the text, and shows its beginning.
import type * as Module from "../editor/index";
import { assetUrl } from "./assets";
import { settings } from "./settings";
import { afterFirstGraph } from "./start";

type Loaded = Module.Editor;
type Arguments<Method extends keyof Loaded> = Loaded[Method] extends (...all: infer All) => unknown ? All : never;

/** More characters than a screen has room for. */
const PREVIEW = 16_000;

let fetchNow: () => void;
const loading = new Promise<void>((resolve) => (fetchNow = resolve)).then(() => import(assetUrl("editor.js")) as Promise<typeof Module>);
const fetchSoon = () => void afterFirstGraph().then(fetchNow);

export class Editor {
  readonly dom = Object.assign(document.createElement("div"), { className: "editor-body" });
  private readonly preview = Object.assign(document.createElement("pre"), { className: "editor-preview", ariaBusy: "true" });
  private loaded: Loaded | undefined;
  private own = "";
  private readOnly: string | undefined;
  /** What has been done to the text that is shown, with only the last of each kind. */
  private readonly waiting = new Map<string, (editor: Loaded) => void>();

  constructor(...all: ConstructorParameters<typeof Module.Editor>) {
    this.dom.append(this.preview);
    this.preview.onpointerdown = fetchNow;
    if (!settings) fetchSoon();
    else new IntersectionObserver((seen) => void (seen.some((it) => it.isIntersecting) && fetchSoon())).observe(this.preview);
    loading.then(
      (module) => this.takeUp(new module.Editor(...all)),
      () => this.dom.prepend(Object.assign(document.createElement("p"), { role: "alert", textContent: "The editor could not be fetched. Reload the page to edit." })),
    );
  }

  private takeUp(editor: Loaded): void {
    this.dom.replaceChildren(editor.dom);
    this.loaded = editor;
    editor.begin(this.own, this.readOnly);
    this.waiting.forEach((work) => work(editor));
    this.hold("", undefined);
  }

  private hold(own: string, readOnly: string | undefined): void {
    this.own = own;
    this.readOnly = readOnly;
    this.waiting.clear();
    this.preview.textContent = (readOnly ?? own).slice(0, PREVIEW);
  }

  private whenLoaded(kind: string, work: (editor: Loaded) => void): void {
    if (this.loaded) work(this.loaded);
    else this.waiting.set(kind, work);
  }

  text(): string {
    return this.snapshot().toString();
  }

  snapshot(): ReturnType<Loaded["snapshot"]> {
    return this.loaded?.snapshot() ?? this.own;
  }

  length(): number {
    return this.snapshot().length;
  }

  shownText(): string {
    return this.loaded?.shownText() ?? this.readOnly ?? this.own;
  }

  lines(): number {
    return this.loaded?.lines() ?? this.shownText().split("\n", PREVIEW).length;
  }

  setText(text: string): void {
    if (this.loaded) this.loaded.setText(text);
    else this.hold(text, undefined);
  }

  setTextAfterGraph(text: string): void {
    if (this.loaded) this.loaded.setTextAfterGraph(text);
    else this.hold(text, undefined);
  }

  showReadOnly(text: string | undefined): void {
    if (this.loaded) this.loaded.showReadOnly(text);
    else if (text !== this.readOnly) this.hold(this.own, text);
  }

  append(text: string): number {
    if (this.loaded) return this.loaded.append(text);
    this.hold(this.own + text, undefined);
    return this.own.trimEnd().length;
  }

  addFile(...all: Arguments<"addFile">): void {
    this.whenLoaded("file", (editor) => editor.addFile(...all));
  }

  setDiagnostics(...all: Arguments<"setDiagnostics">): void {
    this.whenLoaded("diagnostics", (editor) => editor.setDiagnostics(...all));
  }

  setMarks(...all: Arguments<"setMarks">): void {
    this.whenLoaded(`marks of ${all[0]}`, (editor) => editor.setMarks(...all));
  }

  reveal(...all: Arguments<"reveal">): void {
    this.whenLoaded("place", (editor) => editor.reveal(...all));
  }

  scrollTo(offset: number): void {
    this.whenLoaded("place", (editor) => editor.scrollTo(offset));
  }

  // The rest follows from what the user did in the editor itself.

  clearHistory(): void {
    this.loaded?.clearHistory();
  }

  answer(...all: Arguments<"answer">): void {
    this.loaded?.answer(...all);
  }

  replace(...all: Arguments<"replace">): void {
    this.loaded?.replace(...all);
  }
}
