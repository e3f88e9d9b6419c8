import builtIn from "../../static/examples/index.json";
import { assetUrl, isStandalone } from "../platform/assets";
import type { Example } from "../platform/examples";
import { type Command, grouped, h, page } from "./parts";

/** As if the address had been typed, but also if it is the same, and with no entry in the browser's history. */
function open({ name }: Example): void {
  history.replaceState(null, "", `#example=${encodeURIComponent(name)}`);
  dispatchEvent(new Event("popstate"));
}

export function exampleCommands(added: Example[]): Command[] {
  const command = (example: Example): Command => ({ group: "Example", title: example.title, hint: example.summary, keys: "", state: "able", run: () => open(example) });
  return isStandalone() ? [] : [...added, ...builtIn].map(command);
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme === "dark" || (theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
}

/** scripts/finish-site.js draws the pictures of the built-in examples. Those that a site has added come first. */
export function gallery(added: Example[], problem?: string): void {
  const drawn = (example: Example) => ({ ...example, picture: assetUrl(`gallery/${example.name}.${isDark() ? "dark" : "light"}.svg`) });
  const card = (example: Example) => {
    const picture = example.picture ? h("img", { loading: "lazy", alt: "", src: example.picture }) : "";
    const link = h("a", { href: `#example=${encodeURIComponent(example.name)}` }, picture, h("strong", {}, example.title), h("span", {}, example.summary));
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      open(example);
    };
    return h("li", {}, link);
  };
  const section = ([group, members]: [string, Example[]]) => h("section", {}, h("h3", {}, group), h("ul", {}, ...members.map(card)));
  const tutorial = h("a", { class: "button", href: "docs/tutorial.html", target: "_blank" }, "Tutorial");
  const warning = problem ? [h("p", { class: "caution", role: "alert" }, problem)] : [];
  const dialog = page("gallery", "Examples", [tutorial], [...warning, ...grouped([...added, ...builtIn.map(drawn)]).map(section)]);
}
