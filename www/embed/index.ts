// embed.js: defines `<ir-scope>`, and wraps the code blocks that opt in.
import { IrScopeElement, type IrScopeEventMap } from "./element.js";

export type { IrScopeElement, IrScopeEventMap };

declare global {
  interface HTMLElementTagNameMap {
    "ir-scope": IrScopeElement;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merging is the only way to add events
  interface HTMLElementEventMap extends IrScopeEventMap {}
}

/** A class such as `irscope-step-2` or `irscope-readonly` stands for an attribute, where Markdown allows no other. */
const OPTION = /^irscope-(panes|step|theme|height|readonly)-?(.*)/;

/** The outermost element that holds nothing but this block. Docs tools put the class on `code`, `pre` or a `div`. */
const whole = (marked: Element) => marked.closest("pre") ?? marked;

function upgrade(): void {
  for (const marked of document.querySelectorAll(".irscope:not(ir-scope *)")) {
    const block = whole(marked);
    if (block.closest("ir-scope") || !(block.matches("pre") || block.querySelector("pre"))) continue;
    const element = document.createElement("ir-scope");
    const next = block.nextElementSibling;
    for (const name of marked.classList) {
      const [, attribute, value = ""] = OPTION.exec(name) ?? [];
      if (attribute) element.setAttribute(attribute, value.replaceAll("-", " "));
    }
    block.replaceWith(element);
    element.append(block);
    if (next?.matches(".irscope-patterns, pre:has(.irscope-patterns)")) element.append(next);
  }
}

function start(): void {
  upgrade();
  // Client-side navigation brings new blocks and loads no script.
  new MutationObserver(upgrade).observe(document.documentElement, { childList: true, subtree: true });
}

if (!customElements.get("ir-scope")) {
  customElements.define("ir-scope", IrScopeElement);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
}
