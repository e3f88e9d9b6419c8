// What the keyboard does all over the page: naming a key, moving the focus, and the arrows in menus, tabs and lists.

export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

const TAKES_TEXT = ".cm-editor:not(.read-only), .cm-panel, input:not([type=range], [type=checkbox]), textarea";

/** The key as a `Command` in src/web/page.rs writes it. Empty if it is meant for a text or a dialog. */
export function chord(event: KeyboardEvent): string {
  // Some layouts need AltGr or Option for a sign, and Shift for a digit.
  const isSign = /^[^\p{L}]$/u.test(event.key);
  const isComposed = isSign && (event.getModifierState("AltGraph") || (isMac && event.altKey));
  const [mod, other] = isMac ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return "";
  if (!isComposed && (other || event.altKey)) return "";
  const isCharacter = event.key.length === 1;
  if (isCharacter && (!mod || isComposed)) return (event.target as Element).closest(TAKES_TEXT) ? "" : event.key.toUpperCase();
  return `${mod ? "Mod+" : ""}${event.shiftKey ? "Shift+" : ""}${isCharacter ? event.key.toUpperCase() : event.key}`;
}

/** Moves the focus to the first element that fits, and presses the first of `keys` there. Tells if it could. */
export function focusOn(selector: string, keys: string): boolean {
  const element = document.querySelector<HTMLElement>(selector);
  if (element instanceof HTMLDialogElement && !element.open) element.showModal();
  else element?.focus();
  if (!element?.contains(document.activeElement)) return false;
  if (element instanceof HTMLInputElement && element.type === "text") element.select();
  const [key] = keys.split(" ");
  // Not while the page is being updated.
  if (key) setTimeout(() => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })));
  return true;
}

/** Groups that the arrows move in: their items, the keys for back and forth, and whether arriving chooses. */
const GROUPS: [group: string, items: string, back: string, forth: string, chooses: boolean][] = [
  [".menu", "[role=menu] :is(button, input)", "ArrowUp", "ArrowDown", false],
  [".search", "input, .menu-item", "ArrowUp", "ArrowDown", false],
  ["[role=tablist], [role=radiogroup]", "button:enabled", "ArrowLeft", "ArrowRight", true],
  [".drawer [role=listbox]", "[role=option]", "ArrowUp", "ArrowDown", true],
  [".inspector, .trail, .problems, .drawer .rows", "button:enabled, a, summary", "ArrowUp", "ArrowDown", false],
];

function rove(event: KeyboardEvent, target: HTMLElement): void {
  for (const [selector, itemSelector, back, forth, chooses] of GROUPS) {
    const group = target.closest(selector);
    if (!group) continue;
    const items = [...group.querySelectorAll<HTMLElement>(itemSelector)].filter((item) => item.checkVisibility());
    const at = items.indexOf(target);
    const ends = target instanceof HTMLInputElement ? {} : { Home: 0, End: items.length - 1 };
    const places: Record<string, number | undefined> = { [back]: at - 1, [forth]: at + 1, ...ends };
    const next = items[places[event.key] ?? -1];
    if (event.key === forth) group.querySelector<HTMLElement>(":scope > [aria-expanded=false]")?.click();
    if (!next) return;
    event.preventDefault();
    next.focus();
    return void (chooses && next.click());
  }
}

/** A menu or the Share panel is about to go, and would take the focus with it. */
function returnFocus(target: Element): void {
  const opener = target.closest(".share-panel") ? document.querySelector(".share") : target.closest(".menu")?.firstElementChild;
  if (opener instanceof HTMLElement) opener.focus();
}

export function assistKeyboard(): void {
  const on = <K extends keyof WindowEventMap>(name: K, handle: (event: WindowEventMap[K], target: HTMLElement) => void) =>
    addEventListener(name, (event) => void (event.target instanceof HTMLElement && handle(event, event.target)), true);
  on("keydown", (event, target) => {
    if (event.key === "Escape") returnFocus(target);
    else if (!(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey)) rove(event, target);
  });
  on("click", (event, target) => {
    if (target.closest(".menu .menu-item, .export .button, .share-panel header button")) returnFocus(target);
    // The inspector is about to show something else, and the keyboard starts again from its top.
    if (!event.shiftKey && target.closest(".inspector :is(.link, .op-link)")) target.closest<HTMLElement>(".inspector")?.focus({ preventScroll: true });
  });
  on("keyup", (_, target) => {
    if (target.role === "separator") target.ariaValueNow = String(Math.round((100 * target.offsetLeft) / innerWidth));
  });
}
