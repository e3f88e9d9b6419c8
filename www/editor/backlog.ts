/** A page that is out of sight draws no frames, and a busy one may be late with its next. In milliseconds. */
const LONGEST_WAIT = 400;

/** Work that waits until the graph has drawn its new scene, in order. */
export class Backlog {
  private readonly waiting: (() => void)[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    new PerformanceObserver((marks) => {
      if (marks.getEntriesByName("irscope:drawn").length > 0) this.flush();
    }).observe({ type: "mark" });
  }

  defer(work: () => void): void {
    if (this.waiting.push(work) === 1) this.timer = setTimeout(() => this.flush(), LONGEST_WAIT);
  }

  /** Does `work` at once, unless other work is waiting. */
  inTurn(work: () => void): void {
    if (this.waiting.length > 0) this.waiting.push(work);
    else work();
  }

  flush(): void {
    clearTimeout(this.timer);
    for (const work of this.waiting.splice(0)) work();
  }
}
