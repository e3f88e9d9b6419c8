import start from "./app.js";
import { assetUrl, assistKeyboard, embedding, examplePaths, loadAddedExamples, loadDialogs } from "./platform.js";

/** What the user does straight after the first picture has the network to itself for this many milliseconds. */
const HEAD_START = 1500;

function afterFirstPicture(work: () => void): void {
  new PerformanceObserver((marks, observer) => {
    if (marks.getEntriesByName("irscope:drawn").length === 0) return;
    observer.disconnect();
    setTimeout(work, HEAD_START);
  }).observe({ type: "mark", buffered: true });
}

// Where service workers are not to be had, the page works all the same, but only online.
async function keepOffline(): Promise<void> {
  // The service worker keeps the files of a release for as long as a tab holds this lock.
  void navigator.locks.request(assetUrl("."), { mode: "shared" }, () => new Promise(() => undefined));
  await navigator.serviceWorker.register("offline.js");
}

async function startWithExamples(): Promise<void> {
  const [, example] = /^#example=(.*)/.exec(location.hash) ?? [];
  if (example !== undefined && examplePaths(example).length === 0) await loadAddedExamples();
  await start();
}

assistKeyboard();
startWithExamples().then(
  // The palette is to be there before the first letter that is typed into it.
  () => void (embedding() ?? afterFirstPicture(() => void Promise.allSettled([loadDialogs(), keepOffline()]))),
  (error: unknown) => {
    const loading = document.getElementById("loading");
    if (loading) loading.textContent = `irscope could not start: ${String(error)}`;
    throw error;
  },
);
