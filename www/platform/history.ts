// What each entry of the browser's history showed, so that Back and Forward can bring it back.
import { attempt } from "./drafts/rescue";

/** As src/web/address.rs has it. */
interface Entry {
  isShared: boolean;
  draft?: string;
}

const present = (): Entry | undefined => (history.state instanceof Object ? (history.state as Entry) : undefined);

/** Browsers refuse this in a sandbox, and when it is done too often. */
function note(fields: Partial<Entry>, url?: string): void {
  attempt(() => history.replaceState({ isShared: false, ...present(), ...fields }, "", url));
}

export function enterEntry(): Entry | undefined {
  const entry = present();
  note({ isShared: false });
  return entry;
}

export function noteDraft(draft: string): void {
  if (present()?.draft !== draft) note({ draft });
}

export function replaceFragment(fragment: string, isShared: boolean): void {
  if (fragment || location.hash) note({ isShared }, location.href.replace(/#.*/, "") + (fragment && `#${fragment}`));
}

let expectedTab: Window | null = null;

/** To be called in the click, since a browser blocks a tab that is opened long after one. */
export function expectTab(): void {
  expectedTab?.close();
  expectedTab = open();
  if (expectedTab) expectedTab.opener = null;
}

/** Takes the tab that is expected to `url`, or without one closes it. */
export function fillTab(url: string | undefined): void {
  if (url) expectedTab?.location.replace(url);
  else expectedTab?.close();
  expectedTab = null;
}
