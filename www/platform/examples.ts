// The examples that come with irscope, and those that the owner of a site has added. docs/embedding.md tells how.

export interface Example {
  name: string;
  title: string;
  group: string;
  summary: string;
  ir: string;
  patterns?: string;
  picture?: string;
}

/** scripts/bundle.js defines it: the name of each example, and the paths of its files. */
declare const EXAMPLES: [string, ...string[]][];

/** With URLs for paths. `problem` says what is wrong with the list. */
export const added: { examples: Example[]; problem?: string } = { examples: [] };
let loading: Promise<void> | undefined;

function checked(entry: Partial<Example>, index: URL): Example {
  const { name, title = name ?? "", group = "From this site", summary = "", ir, patterns, picture } = entry;
  if (typeof name !== "string" || typeof ir !== "string") throw new Error('each example needs a "name" and an "ir"');
  const url = (path: string) => new URL(path, index).href;
  return { name, title, group, summary, ir: url(ir), patterns: patterns && url(patterns), picture: picture && url(picture) };
}

async function load(): Promise<void> {
  const index = new URL("examples/index.json", location.href);
  const response = await fetch(index, { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) return;
  try {
    const entries: unknown = await response.json();
    if (!Array.isArray(entries)) throw new Error("it is not a list");
    added.examples = entries.map((entry) => checked(entry as Partial<Example>, index));
  } catch (error) {
    added.problem = `The examples of this site are left out, since examples/index.json cannot be read: ${(error as Error).message}`;
  }
}

export const loadAddedExamples = (): Promise<void> => (loading ??= load());

/** Without a name, those of the example that a first visit shows. Empty if there is no such example. */
export function examplePaths(name?: string): string[] {
  const own = added.examples.find((example) => example.name === name);
  return EXAMPLES.find(([other]) => (name ?? other) === other)?.slice(1) ?? [own?.ir ?? [], own?.patterns ?? []].flat();
}
