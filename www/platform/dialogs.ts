// www/dialogs is fetched when it is first wanted, so that it costs the first picture nothing.
import type * as Dialogs from "../dialogs/index";
import { assetUrl, isStandalone } from "./assets";
import { added, loadAddedExamples } from "./examples";

let loading: Promise<typeof Dialogs> | undefined;

export function loadDialogs(): Promise<typeof Dialogs> {
  const style = () =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: assetUrl("dialogs.css"), onload, onerror }));
    });
  const script = () => import(assetUrl("dialogs.js")) as Promise<typeof Dialogs>;
  loading ??= Promise.all([script(), style(), isStandalone() || loadAddedExamples()]).then(([dialogs]) => dialogs);
  loading.catch(() => (loading = undefined));
  return loading;
}

export async function showDialog(name: Dialogs.Name, rows: Dialogs.Row[], run: (index: number) => void): Promise<void> {
  (await loadDialogs()).show(name, rows, run, added);
}
