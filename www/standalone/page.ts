// What www/boot.ts is to the site.
import start from "../app.js";
import { assistKeyboard, failToStart, iconUrl, leaveWheelToHost, packedFile } from "../platform.js";

document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: iconUrl() }));
if (parent !== window) leaveWheelToHost();
assistKeyboard();
start({ module_or_path: packedFile("app_bg.wasm") }).catch(failToStart);
