// platform.js: the browser's services, as src/web imports them.

export { assetUrl, fullWorker, iconUrl, isStandalone, packedDocument, packedFile, startWorker } from "./assets";
export { copy, expectCopy } from "./clipboard";
export { loadDialogs, showDialog } from "./dialogs";
export { DraftStore } from "./drafts/index";
export { Editor } from "./editor";
export { examplePaths, loadAddedExamples } from "./examples";
export { droppedFiles, pickFolder } from "./folders";
export { Frame, leaveWheelToHost } from "./frame";
export { unpacked } from "./gzip";
export { enterEntry, expectTab, fillTab, replaceFragment } from "./history";
export { assistKeyboard, chord, focusOn } from "./keyboard";
export { downloadPng } from "./png";
export { embedding } from "./settings";
export { afterFirstGraph, failToStart } from "./start";
export { storeTheme, storedTheme } from "./theme";
export { unwatch, watch } from "./watch";
