// Runs the stepper's WebAssembly build: node wasi.mjs PROGRAM TARGET-NAME FILE...
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { WASI } from "node:wasi";

const [program, name, ...files] = process.argv.slice(2);
const wasi = new WASI({
  version: "preview1",
  args: [program, name, ...files.map((file, i) => `/input${i}/${basename(file)}`)],
  preopens: Object.fromEntries(files.map((file, i) => [`/input${i}`, dirname(file)])),
  returnOnExit: true,
});
const { instance } = await WebAssembly.instantiate(readFileSync(program), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);
