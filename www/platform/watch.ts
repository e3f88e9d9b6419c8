// Looks at the file that `irscope-playground` serves, to open it again when it changes.

/** In milliseconds. */
const PERIOD = 500;

let watched: string | undefined;

export function watch(url: string, changed: () => void, stopped: () => void): void {
  if (url === watched) return;
  watched = url.startsWith(new URL("file/", location.href).href) ? url : undefined;
  const look = async (known?: string) => {
    if (url !== watched) return;
    const version = (await fetch(url, { method: "HEAD" })).headers.get("irscope-version");
    if (version === null || url !== watched) return;
    // The version is empty while a compiler has taken the file away to write it anew.
    if (known !== undefined && version && version !== known) changed();
    setTimeout(() => void look(version).catch(stopped), PERIOD);
  };
  look().catch(unwatch);
}

export function unwatch(): void {
  watched = undefined;
}
