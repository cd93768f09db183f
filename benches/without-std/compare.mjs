// Times two builds of `examples/text.rs` by turns: the portable scan, and then simd128.
import { readFileSync } from "node:fs";

const CALLS = 10_000;
const ROUNDS = 31;

const builds = process.argv.slice(2).map((path) => ({
  main: new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports.main,
  times: [],
}));
for (let round = 0; round < ROUNDS; round++) {
  for (const { main, times } of builds) {
    const start = performance.now();
    main(0, 0);
    times.push(((performance.now() - start) * 1e6) / CALLS);
  }
}
const [portable, simd] = builds.map(({ times }) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(`simd128: ${simd.toFixed(0)} ns a call, ${(portable / simd).toFixed(1)} times faster than the portable scan`);
