// The files of this release. On a site they lie beside this script, and an exported HTML file holds them itself.
import icon from "../../static/icon.svg";
import type { PackedFiles } from "../standalone/unpack";

const packed = (globalThis as { irscopeFiles?: PackedFiles }).irscopeFiles;

export const isStandalone = (): boolean => packed !== undefined;

export const packedFile = (path: string): Uint8Array<ArrayBuffer> | undefined => packed?.get(path);

export const packedDocument = (): Uint8Array | undefined => packedFile("document.irscope");

export const iconUrl = (): string => icon;

export function assetUrl(path: string): string {
  if (!packed) return new URL(path, import.meta.url).href;
  return URL.createObjectURL(new Blob([packed.get(path) ?? ""], { type: path.endsWith(".css") ? "text/css" : "text/javascript" }));
}

/** Fires `start` with each full worker. Who only looks at a graph never downloads that. */
export const fullWorker = Object.assign(new EventTarget(), { hasStarted: false });

export function startWorker(isFull: boolean): Worker {
  fullWorker.hasStarted ||= isFull;
  if (isFull) fullWorker.dispatchEvent(new Event("start"));
  const name = isFull ? "worker-full" : "worker";
  if (!packed) return new Worker(assetUrl("start-worker.js"), { type: "module", name });
  // A page from disk may start only a classic worker, which can fetch nothing.
  const worker = new Worker(assetUrl("standalone/worker.js"), { name });
  worker.postMessage(packed);
  return worker;
}
