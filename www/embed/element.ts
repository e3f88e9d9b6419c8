import { type FrameMessage, type HostRequest, send, unwrap } from "./protocol";
import { hostTheme, onThemeChange } from "./theme";

/** The events of `<ir-scope>`. They bubble. */
export interface IrScopeEventMap {
  /** The first picture is there, and the steps are known. */
  "ir-ready": CustomEvent<null>;
  "ir-step": CustomEvent<{ step: number; steps: number }>;
  /** With the name of the op or value, or null. */
  "ir-select": CustomEvent<{ name: string | null }>;
  /** The reader has edited a text. */
  "ir-edit": CustomEvent<{ source: string; patterns: string }>;
  /** The file, link or example that an attribute names could not be opened. */
  "ir-error": CustomEvent<{ message: string }>;
}

const STYLE = `:host{display:block;position:relative;margin:1em 0}:host([hidden]){display:none}
iframe{display:block;box-sizing:border-box;width:100%;height:420px;border:1px solid #8885;border-radius:8px}
p{margin:0;padding:.5em 1em;border:1px solid #d33;border-radius:8px}p:empty{display:none}
iframe.loading{position:absolute;top:0;opacity:0;pointer-events:none}
@media screen{iframe:not(.loading)~slot{display:none}}@media print{iframe{display:none}}`;

/** The folder of the playground. A page that bundles this script names it in the `site` attribute. */
const home = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** A live graph in place of the code block that it wraps. docs/embedding.md lists its attributes. */
export class IrScopeElement extends HTMLElement {
  static observedAttributes = ["src", "patterns-src", "link", "example", "panes", "readonly", "step", "theme", "height"];

  #root = this.attachShadow({ mode: "open" });
  #near = new IntersectionObserver((entries) => void (entries.at(-1)?.isIntersecting && this.#load()), { rootMargin: "300px" });
  #error = Object.assign(document.createElement("p"), { role: "alert" });
  #connection?: AbortController;
  #frame?: HTMLIFrameElement;
  #origin = "";
  #isListening = false;
  /** Counts the texts that were asked for, so that a slow file does not replace a later one. */
  #openings = 0;
  #isOpen = false;
  #isReady = false;
  #source?: string;
  /** Whether the text is from `src`. It may be bytecode or a saved document, which the playground takes a while to open. */
  #isFromFile = false;
  #patterns?: string;
  #step?: number;
  #wanted?: HostRequest;
  #shown = { step: 0, steps: 0, selection: null as string | null };
  #height?: number;

  constructor() {
    super();
    this.#root.append(Object.assign(document.createElement("style"), { textContent: STYLE }), document.createElement("slot"), this.#error);
  }

  /** The IR, with the reader's edits. Setting it goes back to step 0. */
  get source(): string {
    return this.#source ?? this.#block(0);
  }

  set source(text: string) {
    this.#source = text;
    this.#replace();
  }

  /** The patterns, in DRR, C++ or PDLL. Setting them goes back to step 0. */
  get patterns(): string {
    return this.#patterns ?? this.#block(1);
  }

  set patterns(text: string) {
    this.#patterns = text;
    this.#replace();
  }

  /** How many steps are in force. Setting it goes there, or to the end if there are fewer. */
  get step(): number {
    return this.#shown.step;
  }

  set step(step: number) {
    this.#step = Math.min(Math.max(0, Math.floor(step) || 0), 2 ** 31);
    if (this.#isOpen) this.#send({ Go: this.#step });
  }

  /** How many steps have been found. */
  get steps(): number {
    return this.#shown.steps;
  }

  /** Selects what is at a line and column (from 1) of the text that is shown. Without a line, selects nothing. */
  select(line?: number, col = 1): void {
    const request = { Select: line === undefined ? null : { line, col } };
    if (this.#isOpen) this.#send(request);
    else this.#wanted = request;
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    addEventListener("message", (event) => this.#receive(unwrap<FrameMessage>(event, this.#frame?.contentWindow, this.#origin)), { signal });
    onThemeChange(() => this.#send({ Theme: this.#theme() }), signal);
    this.#near.observe(this);
  }

  /** A browser reloads an iframe that is moved, so the element starts over, with the reader's text and step. */
  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#near.disconnect();
    this.#frame?.remove();
    this.#frame = undefined;
    this.#isReady = false;
    this.#isListening = false;
    this.#isOpen = false;
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "step") this.step = Number(value);
    else if (name === "theme") this.#send({ Theme: this.#theme() });
    else if (name === "height") this.#resize();
    else if (this.#frame) {
      if (name === "patterns-src") this.#patterns = undefined;
      else if (name !== "panes" && name !== "readonly") this.#source = undefined;
      this.disconnectedCallback();
      this.connectedCallback();
    }
  }

  /** The text of the nth code block inside, without the line numbers that some docs tools add. */
  #block(index: number): string {
    const block = [...this.querySelectorAll("pre")].filter((pre) => !pre.closest(".linenos"))[index];
    const code = (block?.querySelector("code") ?? block)?.cloneNode(true) as Element | undefined;
    code?.querySelectorAll(".linenos").forEach((number) => number.remove());
    return code?.textContent ?? "";
  }

  #theme(): string {
    const theme = this.getAttribute("theme");
    return theme === "light" || theme === "dark" ? theme : hostTheme(this);
  }

  #fragment(): string {
    const example = this.getAttribute("example");
    return example ? `example=${encodeURIComponent(example)}` : (this.getAttribute("link")?.replace(/^.*#/, "") ?? "");
  }

  #load(): void {
    if (this.#frame) return;
    const url = new URL(".", new URL(this.getAttribute("site") ?? home, document.baseURI));
    const query = new URLSearchParams({ embed: "", host: origin, theme: this.#theme(), panes: this.getAttribute("panes") ?? "" });
    if (this.hasAttribute("readonly")) query.set("readonly", "");
    const fragment = this.#source === undefined ? this.#fragment() : "";
    this.#origin = url.origin;
    this.#frame = Object.assign(document.createElement("iframe"), {
      // An empty fragment names the top of the frame, and Safari would scroll the host page there.
      src: `${url.href}index.html?${query}${fragment && `#${fragment}`}`,
      title: this.title || "MLIR and its graph",
      className: "loading",
    });
    this.#resize();
    this.#root.prepend(this.#frame);
  }

  #resize(): void {
    const height = this.getAttribute("height") ?? String(this.#height ?? "");
    if (this.#frame) this.#frame.style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }

  #send(request: HostRequest): void {
    if (this.#isListening && this.#frame?.contentWindow) send(this.#frame.contentWindow, this.#origin, request);
  }

  #emit<K extends keyof IrScopeEventMap>(name: K, detail: IrScopeEventMap[K]["detail"]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  #replace(): void {
    if (!this.#isListening) return;
    this.#step = undefined;
    void this.#open();
  }

  async #file(attribute: string): Promise<string | Uint8Array | undefined> {
    const url = this.getAttribute(attribute);
    if (url === null) return undefined;
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return bytes.includes(0) ? bytes : new TextDecoder().decode(bytes);
  }

  async #open(): Promise<void> {
    const opening = ++this.#openings;
    this.#isOpen = false;
    this.#height = undefined;
    this.#isFromFile = this.#source === undefined && this.hasAttribute("src");
    let bytes: Uint8Array | undefined;
    try {
      const [ir, patterns] = await Promise.all([this.#source ?? this.#file("src"), this.#patterns ?? this.#file("patterns-src")]);
      if (opening !== this.#openings) return;
      if (patterns instanceof Uint8Array) throw new Error("the patterns are not UTF-8 text");
      if (ir instanceof Uint8Array) bytes = ir;
      else this.#source = ir;
      this.#patterns = patterns;
    } catch (error) {
      return this.#fail(`irscope could not load a file: ${(error as Error).message}`);
    }
    const name = this.getAttribute("src")?.replace(/.*\//, "") ?? "";
    const { patterns } = this;
    this.#send(bytes ? { OpenFile: [{ name, patterns }, bytes] } : { Open: { name, ir: this.source, patterns } });
    if (!this.#isFromFile) this.#sendPending();
  }

  /** Readers see the code blocks, or if there are none, the message. */
  #fail(message: string): void {
    this.#error.textContent = this.querySelector("pre") ? "" : message;
    this.#emit("ir-error", { message });
  }

  /** Sends what was asked for before there was a text. */
  #sendPending(): void {
    this.#isOpen = true;
    if (this.#step) this.#send({ Go: this.#step });
    if (this.#wanted) this.#send(this.#wanted);
    this.#wanted = undefined;
  }

  #receive(message: FrameMessage | undefined): void {
    if (!message) return;
    const isLinked = this.#source === undefined && this.#fragment() !== "";
    if (message === "Ready") {
      this.#isListening = true;
      this.#send({ Theme: this.#theme() });
      if (!isLinked) void this.#open();
    } else if (message === "Unpacks") {
      this.#source = undefined;
    } else if ("Failed" in message) {
      this.#fail(`irscope: ${message.Failed}`);
    } else if ("Edited" in message) {
      this.#source = message.Edited.source;
      this.#patterns = message.Edited.patterns;
      this.#emit("ir-edit", message.Edited);
    } else {
      const old = this.#shown;
      const { step, steps, isLoading, selection, height } = message.Shown;
      this.#shown = message.Shown;
      // The height is set once for each text, so that the page does not jump while the reader steps.
      this.#height ??= height + 2;
      this.#resize();
      this.#error.textContent = "";
      if ((isLinked || this.#isFromFile) && !this.#isOpen) this.#sendPending();
      if (step !== old.step) this.#step = step;
      this.#frame?.classList.remove("loading");
      if (!this.#isReady && !isLoading) {
        this.#isReady = true;
        this.#emit("ir-ready", null);
      }
      if (step !== old.step) this.#emit("ir-step", { step, steps });
      if (selection !== old.selection) this.#emit("ir-select", { name: selection });
    }
  }
}
