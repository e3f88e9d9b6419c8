// The service worker. Each cache has one release, and stays for as long as a tab runs that release.
// As `offline.js?viewer` it leaves out the full worker, for a user who has had no need of that.

/** scripts/finish-site.js defines these: a hash of the site, and its files. */
declare const RELEASE: string, FILES: string[];

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// TypeScript cannot have the types of a page and of a worker in one project.
const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
};

/** How long the host may take over a file before the copy is used, in milliseconds. */
const PATIENCE = 2500;

const { scope } = worker.registration;
const prefix = `irscope ${scope} `;
const name = prefix + RELEASE;
const files = FILES.filter((file) => location.search !== "?viewer" || !file.includes("worker-full"));
const urls = new Set(files.map((file) => new URL(file, scope).href));

async function install(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll([...urls].map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  // www/boot.ts holds a lock that is named by the folder of its release.
  const inUse = (await navigator.locks.query()).held?.map((lock) => lock.name) ?? [];
  const isStale = (other: string) => other.startsWith(prefix) && other !== name && !inUse.includes(`${scope}assets/${other.slice(prefix.length)}/`);
  await Promise.all((await caches.keys()).filter(isStale).map((other) => caches.delete(other)));
  await worker.clients.claim();
}

/** A file in a release's folder never changes. */
async function fromCache(request: Request, url: string): Promise<Response> {
  return (await caches.match(url, { ignoreVary: true })) ?? fetch(request);
}

/** So that a new release shows at once. */
async function fromNetwork(request: Request, url: string): Promise<Response> {
  const copy = await caches.match(url, { cacheName: name, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return fresh;
  const whole = fresh.then(async (response) => {
    // A host can also hang after its headers.
    await response.clone().arrayBuffer();
    return response.status < 500 ? response : copy;
  });
  return Promise.race([whole.catch(() => copy), new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, copy))]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (url.startsWith(`${scope}assets/`)) event.respondWith(fromCache(event.request, url));
  else if (urls.has(url)) event.respondWith(fromNetwork(event.request, url));
});

export {};
