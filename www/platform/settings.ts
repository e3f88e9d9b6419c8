/** What the address of an embedded playground asks for. */
export interface Embedding {
  panes: string[];
  theme: string;
  readOnly: boolean;
  /** The origin of the page that may send requests. A plain iframe has none. */
  host: string | null;
}

const PANES = ["text", "graph", "inspector"];

function read(): Embedding | undefined {
  const query = new URLSearchParams(location.search);
  if (!query.has("embed")) return undefined;
  const panes = query.get("panes")?.split(/[\s,]+/) ?? [];
  if (!panes.some((pane) => PANES.includes(pane))) panes.push("text", "graph");
  return { panes, theme: query.get("theme") ?? "", readOnly: query.has("readonly"), host: query.get("host") };
}

export const settings = read();

export const embedding = (): Embedding | undefined => settings;

/** The URL of a file of this release, which lies beside this script. */
export const assetUrl = (path: string): string => new URL(path, import.meta.url).href;

/** scripts/bundle.js defines it: the name of each example, and the paths of its files. */
declare const EXAMPLES: [string, ...string[]][];

/** Without a name, those of the example that a first visit shows. */
export const examplePaths = (name?: string): string[] => EXAMPLES.find(([other]) => (name ?? other) === other)?.slice(1) ?? [];
