import examples from "../../static/examples/index.json";
import { assetUrl } from "../platform/settings";
import { type Command, grouped, h, page } from "./parts";

type Example = (typeof examples)[number];

/** As if the address had been typed, but also if it is the same, and with no entry in the browser's history. */
function open({ name }: Example): void {
  history.replaceState(null, "", `#example=${name}`);
  dispatchEvent(new Event("hashchange"));
}

export const exampleCommands = examples.map(
  (example): Command => ({ group: "Example", title: example.title, hint: example.summary, keys: "", state: "able", run: () => open(example) }),
);

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme === "dark" || (theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
}

/** scripts/finish-site.js draws the pictures. */
export function gallery(): void {
  const card = (example: Example) => {
    const picture = h("img", { loading: "lazy", alt: "", src: assetUrl(`gallery/${example.name}.${isDark() ? "dark" : "light"}.svg`) });
    const link = h("a", { href: `#example=${example.name}` }, picture, h("strong", {}, example.title), h("span", {}, example.summary));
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
  const dialog = page("gallery", "Examples", [tutorial], grouped(examples).map(section));
}
