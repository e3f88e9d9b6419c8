// Usage: node scripts/time-table.js DIALECT. Prints the milliseconds that the first use of its table takes in dist/api.js.
import { pathToFileURL } from "node:url";

/** @type {unknown} */
const api = await import(pathToFileURL("dist/api.js").href);
const { parse } = /** @type {{ parse: (ir: string) => Promise<unknown> }} */ (api);

await parse('"none.op"() : () -> ()');
const start = performance.now();
await parse(`"${process.argv[2]}.op"() : () -> ()`);
console.log(performance.now() - start);
