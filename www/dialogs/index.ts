// dialogs.js: the command palette, the shortcut sheet and the gallery. The commands are those of the features in src/web.
import "../style/dialogs.css";
import type { added } from "../platform/examples";
import { exampleCommands, gallery } from "./gallery";
import { palette } from "./palette";
import type { Command } from "./parts";
import { sheet } from "./sheet";

export type Name = "palette" | "sheet" | "gallery";
export type Row = [group: string, title: string, hint: string, keys: string, state: Command["state"]];

export function show(name: Name, rows: Row[], run: (index: number) => void, own: typeof added): void {
  const commands = rows.map(([group, title, hint, keys, state], index) => ({ group, title, hint, keys, state, run: () => run(index) }));
  if (name === "gallery") gallery(own.examples, own.problem);
  else if (name === "sheet") sheet(commands);
  else palette([...commands, ...exampleCommands(own.examples)].filter(({ title, state }) => state !== "unable" && title !== "Command palette"));
}
