// What the three dialogs are made of. Text is only ever put in as text.
import { isMac } from "../platform/keyboard";

export interface Command {
  group: string;
  title: string;
  hint: string;
  /** As a `Command` in src/web/page.rs writes them. */
  keys: string;
  state: "able" | "unable" | "checked";
  run(): void;
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const KEY_NAMES: Record<string, string> = { Escape: "Esc", "-": "−", ...(isMac ? { Mod: "⌘", Alt: "⌥" } : { Mod: "Ctrl" }) };

export function keycaps(keys: string): HTMLElement {
  const chord = (chord: string) => h("span", {}, ...chord.split(/(?<=.)\+/).map((key) => h("kbd", {}, KEY_NAMES[key] ?? key)));
  return h("span", { class: "keys" }, ...keys.split(" ").filter(Boolean).map(chord));
}

/** Opens a modal dialog. Escape or a click beside it closes it, and the browser gives the focus back. */
export function modal(className: string, label: string, ...content: Node[]): HTMLDialogElement {
  document.querySelector<HTMLDialogElement>(".dialog[open]")?.close();
  const dialog = h("dialog", { class: `dialog ${className}`, "aria-label": label }, ...content);
  dialog.onclose = () => dialog.remove();
  dialog.onclick = (event) => void (event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A modal dialog with a heading, and a body that scrolls. */
export function page(className: string, title: string, aside: Node[], body: Node[]): HTMLDialogElement {
  const close = h("button", { class: "button outlined" }, "Close");
  const header = h("header", {}, h("h2", { class: "spacer" }, title), ...aside, close);
  const dialog = modal(className, title, header, h("div", { class: "body", tabindex: "0", autofocus: "" }, ...body));
  close.onclick = () => dialog.close();
  return dialog;
}

export function grouped<T extends { group: string }>(items: T[]): [string, T[]][] {
  return [...new Set(items.map((item) => item.group))].map((group) => [group, items.filter((item) => item.group === group)]);
}
