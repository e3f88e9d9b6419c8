// platform.js: the browser's services, as src/web imports them.

export { copy, expectCopy } from "./clipboard";
export { loadDialogs, showDialog } from "./dialogs";
export { DraftStore } from "./drafts/index";
export { droppedFiles, pickFolder } from "./folders";
export { Frame } from "./frame";
export { assistKeyboard, chord, focusOn } from "./keyboard";
export { downloadPng } from "./png";
export { assetUrl, embedding, examplePaths } from "./settings";
export { unwatch, watch } from "./watch";
