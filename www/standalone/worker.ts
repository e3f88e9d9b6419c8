// What www/start-worker.ts is to the site. Its first message brings the files.
import start, { serve } from "../worker-full.js";
import type { PackedFiles } from "./unpack";

function begin({ data: files }: MessageEvent<PackedFiles>): void {
  const load = (path: string) => {
    const file = files.get(path);
    return file ? Promise.resolve(file) : Promise.reject(new Error(`this HTML file was made without ${path}`));
  };
  start({ module_or_path: files.get("worker-full_bg.wasm") }).then(
    () => serve(load),
    (error: unknown) => postMessage(String(error)),
  );
}

addEventListener("message", begin, { once: true });
