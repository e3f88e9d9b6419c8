// A site on another loopback origin, as a docs site or a file host would be.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Host {
  origin: string;
  /** The paths that were asked for. */
  asked: string[];
  close(): void;
}

/** In place of a body: the request is never answered. */
export const HANG = Symbol("hang");

/** A file of the built site. A static host serves it to frames of any origin, which scripts/serve.js does not. */
export const siteFile = (name: string): Buffer | undefined => (existsSync(`dist${name}`) ? readFileSync(`dist${name}`) : undefined);

/** Paths under `/cors/` may be read by other origins. */
export async function startHost(read: (path: string) => string | Buffer | undefined | typeof HANG): Promise<Host> {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url ?? "").replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const body = name === "/favicon.ico" ? "" : read(name);
    asked.push(name);
    if (body === HANG) return;
    if (name.startsWith("/cors/")) response.setHeader("access-control-allow-origin", "*");
    response.writeHead(body === undefined ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, close };
}
