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
