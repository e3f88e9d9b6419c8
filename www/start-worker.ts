// The script of the web worker. src/web/app/bridge.rs is the other end.
import start, { serve } from "./worker.js";

start().then(serve, (error: unknown) => postMessage(String(error)));
