// The theme that the user has chosen. An embed and an exported file store nothing in the reader's browser.
import { isStandalone } from "./assets";
import { attempt } from "./drafts/rescue";
import { settings } from "./settings";

const KEY = "irscope.theme";

export const storedTheme = (): string => (isStandalone() ? "" : (attempt(() => localStorage.getItem(KEY)) ?? ""));

export function storeTheme(name: string): void {
  if (!settings && !isStandalone()) attempt(() => (name === "system" ? localStorage.removeItem(KEY) : localStorage.setItem(KEY, name)));
}
