// docs/ as pages of the site. A code block marked `irscope` becomes a live embed there.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { Marked } from "marked";

const escape = (/** @type {string} */ text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

const markdown = new Marked({
  renderer: {
    code: ({ text, lang }) => `<pre tabindex="0"><code class="${escape(lang ?? "")}">${escape(text)}\n</code></pre>\n`,
    heading({ tokens, text, depth }) {
      const id = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
  walkTokens(token) {
    if (token.type === "link") token.href = String(token.href).replace(/^([\w-]+)\.md/, "$1.html");
  },
});

/** The pages, as the README lists them. */
function navigation(/** @type {string} */ current) {
  const pages = [...readFileSync("README.md", "utf8").matchAll(/^\| \[(.*?)\]\(docs\/([\w-]+)\.md\)/gm)];
  const link = (/** @type {string[]} */ [, title = "", name]) =>
    `<a href="${name}.html"${`${name}.md` === current ? ' aria-current="page"' : ""}>${escape(title)}</a>`;
  return `<nav aria-label="Manual"><a href="../">irscope</a>${pages.map(link).join("")}</nav>`;
}

/** On a phone, a table scrolls by itself. */
const withScrollingTables = (/** @type {string} */ html) =>
  html.replaceAll("<table>", '<div class="wide" tabindex="0"><table>').replaceAll("</table>", "</table></div>");

export function writeManual(/** @type {string} */ folder, /** @type {string} */ assets) {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync("docs")) {
    if (!name.endsWith(".md")) {
      copyFileSync(`docs/${name}`, `${folder}/${name}`);
      continue;
    }
    const text = readFileSync(`docs/${name}`, "utf8");
    writeFileSync(
      `${folder}/${name.replace(/md$/, "html")}`,
      `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(/^# (.*)/.exec(text)?.[1] ?? name)} · irscope</title><link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../${assets}style.css"><script src="../embed.js" defer></script>
<body class="guide">${navigation(name)}<main>${withScrollingTables(markdown.parse(text, { async: false }))}</main></body></html>`,
    );
  }
}
