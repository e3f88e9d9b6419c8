// The one inline script of an exported HTML file. It unpacks what src/link/html.rs has put there, and starts the page.

export type PackedFiles = Map<string, Uint8Array<ArrayBuffer>>;

async function unpack(element: HTMLElement): Promise<[string, Uint8Array<ArrayBuffer>]> {
  const packed = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  element.remove();
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return [element.dataset.path ?? "", new Uint8Array(await new Response(stream).arrayBuffer())];
}

async function start(): Promise<void> {
  const files: PackedFiles = new Map(await Promise.all([...document.querySelectorAll<HTMLElement>("[data-path]")].map(unpack)));
  Object.assign(globalThis, { irscopeFiles: files });
  const style = Object.assign(document.createElement("style"), { textContent: new TextDecoder().decode(files.get("standalone/style.css")) });
  const src = URL.createObjectURL(new Blob([files.get("standalone/page.js") ?? ""], { type: "text/javascript" }));
  document.head.append(style, Object.assign(document.createElement("script"), { src }));
}

start().catch((error: unknown) => {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `This file is damaged, or this browser is too old for it: ${String(error)}`;
});
