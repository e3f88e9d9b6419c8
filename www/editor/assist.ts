// Completion and hover. The worker knows the answers; this only asks and shows.
import { type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type Tooltip, hoverTooltip } from "@codemirror/view";
import type { Span } from "./marks";

/** The names are those of `EditorEvent` in Rust. */
export type Question = { Complete: [ticket: number, offset: number] } | { Describe: [ticket: number, offset: number] };

interface Completions {
  from: number;
  items: { label: string; kind: string; detail: string; doc: string }[];
}

interface Hint {
  span: Span;
  signature: string;
  doc: string;
}

/** Text in which what stands between backticks is code. */
function prose(text: string): HTMLElement {
  const paragraph = document.createElement("p");
  for (const [index, piece] of text.split("`").entries()) {
    paragraph.append(index % 2 ? Object.assign(document.createElement("code"), { textContent: piece }) : piece);
  }
  return paragraph;
}

export class Assistant {
  private readonly waiting = new Map<number, (answer: unknown) => void>();
  private tickets = 0;

  constructor(private readonly notify: (question: Question) => void) {}

  answer(ticket: number, answer: unknown): void {
    this.waiting.get(ticket)?.(answer);
    this.waiting.delete(ticket);
  }

  get completion(): Extension {
    return autocompletion({
      icons: false,
      override: [(context) => (context.explicit || context.matchBefore(/(\w|[oO]p<[\w.]*|::|->)$/) ? this.complete(context.pos) : null)],
    });
  }

  get hover(): Extension {
    return hoverTooltip((_, offset) => this.describe(offset), { hideOnChange: true });
  }

  private ask<Answer>(question: (ticket: number) => Question): Promise<Answer> {
    const ticket = ++this.tickets;
    return new Promise((resolve) => {
      this.waiting.set(ticket, resolve as (answer: unknown) => void);
      this.notify(question(ticket));
    });
  }

  private async complete(offset: number): Promise<CompletionResult> {
    const { from, items } = await this.ask<Completions>((ticket) => ({ Complete: [ticket, offset] }));
    const options = items.map(({ label, kind, detail, doc }) => ({
      label,
      detail,
      boost: kind === "variable" || (kind === "op" && detail) ? 10 : 0,
      ...(doc ? { info: () => prose(doc) } : {}),
    }));
    // A dot can name a dialect whose table has yet to be loaded, so it asks again.
    return { from, options, validFor: (typed) => /^[\w.]*\w$/.test(typed) };
  }

  private async describe(offset: number): Promise<Tooltip | null> {
    const hint = await this.ask<Hint | undefined>((ticket) => ({ Describe: [ticket, offset] }));
    if (!hint) return null;
    const dom = Object.assign(document.createElement("div"), { className: "hint" });
    dom.append(Object.assign(document.createElement("code"), { textContent: hint.signature }), prose(hint.doc));
    return { pos: hint.span.start, end: hint.span.end, above: true, create: () => ({ dom }) };
  }
}
