import { type Command, h, keycaps, modal } from "./parts";

const plain = (text: string) => text.toLowerCase().replace("colour", "color").replace("centre", "center");

/** The commands that have every word of the query, those that have it in their title first. */
function search(commands: Command[], query: string): Command[] {
  const wanted = plain(query).trim();
  const words = wanted.split(/\s+/);
  const rank = ({ group, title, hint }: Command) => {
    const has = (text: string) => words.every((word) => plain(text).includes(word));
    const names = [title, `${group} ${title}`].map(plain);
    const tests = [names.includes(wanted), names.some((name) => name.startsWith(wanted)), has(title), has(`${group} ${title}`), has(`${group} ${title} ${hint}`)];
    return tests.indexOf(true);
  };
  return commands.filter((command) => rank(command) >= 0).sort((a, b) => rank(a) - rank(b));
}

export function palette(commands: Command[]): void {
  const input = h("input", {
    role: "combobox",
    placeholder: "Type a command…",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Command",
    "aria-controls": "commands",
  });
  const list = h("div", { id: "commands", class: "body", role: "listbox", "aria-label": "Commands" });
  const none = h("p", { class: "muted", role: "status" });
  const dialog = modal("palette", "Command palette", input, list, none);
  let found = commands;
  let active = 0;

  const activate = (index: number) => {
    list.children[active]?.removeAttribute("aria-selected");
    const option = list.children[(active = index)];
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  };
  const run = () => {
    if (found.length > 0) dialog.close();
    found[active]?.run();
  };
  const option = ({ group, title, hint, keys, state }: Command, index: number) => {
    const element = h(
      "div",
      { id: `command-${index}`, role: "option" },
      h("span", { class: "group clipped" }, group, " "),
      h("span", { class: "clipped spacer" }, title, " ", h("small", {}, hint)),
      state === "checked" ? h("span", { class: "badge mark-selected" }, "on") : keycaps(keys),
    );
    element.onpointermove = () => activate(index);
    element.onclick = () => {
      activate(index);
      run();
    };
    return element;
  };
  const filter = () => {
    found = search(commands, input.value);
    list.replaceChildren(...found.map(option));
    list.hidden = found.length === 0;
    input.ariaExpanded = String(!list.hidden);
    none.textContent = list.hidden ? "No command fits. Some appear only once something is selected." : "";
    activate(0);
  };

  input.oninput = filter;
  input.onkeydown = (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (move === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (move) activate((active + move + found.length) % found.length);
    else run();
  };
  filter();
}
