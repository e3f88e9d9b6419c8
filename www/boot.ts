import start from "./app.js";
import { afterFirstGraph, assetUrl, assistKeyboard, embedding, examplePaths, failToStart, fullWorker, loadAddedExamples, loadDialogs } from "./platform.js";

/** What the user does straight after the first picture has the network to itself for this many milliseconds. */
const HEAD_START = 1500;

// Where service workers are not to be had, the page works all the same, but only online.
async function keepOffline(): Promise<void> {
  // The service worker keeps the files of a release for as long as a tab holds this lock.
  void navigator.locks.request(assetUrl("."), { mode: "shared" }, () => new Promise(() => undefined));
  const whole = new URL("offline.js", location.href).href;
  const keptBy = (await navigator.serviceWorker.getRegistration())?.active?.scriptURL;
  const register = () => void navigator.serviceWorker.register(fullWorker.hasStarted || keptBy === whole ? whole : `${whole}?viewer`).catch(() => undefined);
  // Each time, since a start may fail for want of a network.
  fullWorker.addEventListener("start", register);
  register();
}

async function startWithExamples(): Promise<void> {
  const [, example] = /^#example=(.*)/.exec(location.hash) ?? [];
  if (example !== undefined && examplePaths(example).length === 0) await loadAddedExamples();
  await start();
}

async function loadTheRest(): Promise<void> {
  if (embedding()) return;
  await afterFirstGraph();
  // The palette is to be there before the first letter that is typed into it.
  setTimeout(() => void Promise.allSettled([loadDialogs(), keepOffline()]), HEAD_START);
}

assistKeyboard();
void startWithExamples().then(loadTheRest, failToStart);
