// The embedded playground's end of the talk with `<ir-scope>`.
import { type FrameMessage, type HostRequest, type Report, send, unwrap } from "../embed/protocol";
import { settings } from "./settings";

const LINE_HEIGHT = 20;
const LEAST_PANE = 220;
const MOST_PANE = 560;

/** The wheel scrolls the page around the frame. With Ctrl, which is also how a pinch arrives, it zooms the graph. */
export function leaveWheelToHost(): void {
  addEventListener("wheel", (event) => void (event.ctrlKey || event.metaKey || event.stopPropagation()), true);
}

export class Frame {
  private latest?: Report;

  constructor(onRequest: (request: HostRequest) => void) {
    document.documentElement.dataset.embed = settings?.panes.join(" ");
    document.documentElement.toggleAttribute("data-readonly", settings?.readOnly);
    leaveWheelToHost();
    addEventListener("message", (event) => {
      const request = unwrap<HostRequest>(event, parent, settings?.host ?? null);
      if (request) onRequest(request);
    });
    this.post("Ready");
  }

  edited(source: string, patterns: string): void {
    this.post({ Edited: { source, patterns } });
  }

  unpacks(): void {
    this.post("Unpacks");
  }

  failed(message: string): void {
    this.post({ Failed: message });
  }

  reportNothing(): void {
    this.post({ Shown: { step: 0, steps: 0, isLoading: false, selection: null, height: MOST_PANE } });
  }

  private post(message: FrameMessage): void {
    if (settings?.host) send(parent, settings.host, message);
  }

  /** Reports once the page has been laid out, so that its bars can be measured. */
  report(report: Report): void {
    const isDue = this.latest !== undefined;
    this.latest = report;
    if (isDue) return;
    setTimeout(() => {
      const { step, steps, isLoading, selection } = this.latest ?? report;
      this.post({ Shown: { step, steps, isLoading, selection, height: this.height(this.latest ?? report) } });
      this.latest = undefined;
    });
  }

  /** The height at which the text and the graph need no scrolling, within reason. */
  private height({ lines, picture: [width, height] }: Report): number {
    const [graph, editor] = [".graph", ".editor:not([hidden])"].map((name) => document.querySelector(name));
    const room = graph?.clientWidth ?? 0;
    const forGraph = room && height * Math.max(0.7, Math.min(0.9, (room - 56) / width)) + 60;
    const forText = editor?.clientWidth ? lines * LINE_HEIGHT + 30 : 0;
    const bars = [...document.querySelectorAll(".pane-tabs, .pane.front > .pane-bar, .timeline")];
    const around = bars.reduce((sum, bar) => sum + bar.getBoundingClientRect().height, 0);
    return Math.ceil(around + Math.min(MOST_PANE, Math.max(LEAST_PANE, forGraph, forText)));
  }
}
