// platform.js: the browser's services, as src/web imports them.

export { assetUrl, fetchFullWorker, iconUrl, isStandalone, lacksFullWorker, packedDocument, packedFile, startWorker } from "./assets";
export { copy, expectCopy } from "./clipboard";
export { loadDialogs, showDialog } from "./dialogs";
export { DraftStore } from "./drafts/index";
export { examplePaths, loadAddedExamples } from "./examples";
export { droppedFiles, pickFolder } from "./folders";
export { Frame, leaveWheelToHost } from "./frame";
export { enterEntry, replaceFragment } from "./history";
export { assistKeyboard, chord, focusOn } from "./keyboard";
export { downloadPng } from "./png";
export { embedding } from "./settings";
export { storeTheme, storedTheme } from "./theme";
export { unwatch, watch } from "./watch";
