// The start of the page: what waits for the first graph, and what is said if there will be none.

/** Some pages draw nothing, as while they ask about a file. In milliseconds. */
const LONGEST_WAIT = 4000;

let firstGraph: Promise<void> | undefined;

/** Whatever the first graph can do without is fetched after it. */
export function afterFirstGraph(): Promise<void> {
  return (firstGraph ??= new Promise((resolve) => {
    setTimeout(resolve, LONGEST_WAIT);
    new PerformanceObserver((marks, observer) => {
      if (marks.getEntriesByName("irscope:drawn").length === 0) return;
      observer.disconnect();
      resolve();
    }).observe({ type: "mark", buffered: true });
  }));
}

export function failToStart(error: unknown): never {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `irscope could not start: ${String(error)}`;
  throw error;
}
