#!/usr/bin/env node
// The `irscope-playground` command: serves dist/ on 127.0.0.1, and FILE if one is named.
import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const HOST = "127.0.0.1";
const USUAL_PORT = 8080;
const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
  [".woff2", "font/woff2"],
]);

const USAGE = `Usage: irscope-playground [FILE] [--port N] [--base /sub/path/]
Serves the playground on ${HOST}. The address that it prints opens FILE, and reloads it when it changes.`;

/** @type {(message: string) => never} */
const refuse = (message) => {
  console.error(`irscope: ${message}`);
  process.exit(2);
};

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: { port: { type: "string" }, base: { type: "string", default: "/" }, help: { type: "boolean", short: "h" } },
    });
  } catch (error) {
    return refuse(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

/** What changes when the file does; empty if it is not a file. */
function version(/** @type {string} */ name) {
  try {
    const stats = statSync(name);
    return stats.isFile() ? `${stats.mtimeMs}-${stats.size}` : "";
  } catch {
    return "";
  }
}

const { values, positionals } = readArguments();
const [file, another] = positionals;
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}
if (another !== undefined) refuse(`only one file can be opened\n${USAGE}`);
if (file !== undefined && !version(file)) refuse(`${file} is not a file`);
if (!/^\d+$/.test(values.port ?? "0") || Number(values.port) > 65535) refuse(`${values.port} is not a port`);
if (!/^\/(.*\/)?$/.test(values.base)) refuse("--base must start and end with /");

// Only what is listed here is ever read, so no request can name another file.
const site = fileURLToPath(new URL("../dist", import.meta.url));
if (!version(path.join(site, "index.html"))) refuse("the site has not been built: run scripts/build");
const routes = new Map([[values.base, path.join(site, "index.html")]]);
const route = (/** @type {string[]} */ ...parts) => parts.map(encodeURIComponent).join("/");
for (const name of readdirSync(site, { recursive: true, encoding: "utf8" })) {
  routes.set(values.base + route(...name.split(path.sep)), path.join(site, name));
}
if (file) routes.set(values.base + route("file", path.basename(file)), file);

const server = createServer((request, response) => {
  // Any other host name is a foreign site that has pointed its own name at this address.
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "");
  const found = isLocal ? routes.get(request.url?.split("?")[0] ?? "") : undefined;
  const missing = () => response.writeHead(404).end("Not found");
  if (!found) return void missing();
  if (found === file && request.method === "HEAD") {
    return void response.writeHead(200, { "irscope-version": version(file), "cache-control": "no-store" }).end();
  }
  // The user's file is data, whatever its name.
  const type = (found !== file && TYPES.get(path.extname(found))) || "application/octet-stream";
  const headers = {
    "content-type": type,
    "cache-control": "no-cache",
    // Any site can name this address. None may put the playground in a frame, or load the user's file as a script.
    "content-security-policy": "frame-ancestors 'self'",
    "x-content-type-options": "nosniff",
  };
  readFile(found).then((body) => response.writeHead(200, headers).end(body), missing);
});

server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const fragment = file ? `#url=${route("file", path.basename(file))}` : "";
  console.log(`irscope is at http://${HOST}:${port}${values.base}${fragment}`);
});
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && values.port === undefined) return void server.listen(0, HOST);
  console.error(`irscope: ${error.message}`);
  process.exit(1);
});
server.listen(Number(values.port ?? USUAL_PORT), HOST);
