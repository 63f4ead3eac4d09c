// @ts-check
// Downloads the module and its files with a progress bar, and then calls `main`.
import init from "./app.js";

/** @typedef {{ url: string, size: number, path?: string }} Resource */

const loader = /** @type {HTMLElement} */ (document.getElementById("loader"));
const progress = /** @type {HTMLProgressElement} */ (loader.querySelector("progress"));
/** @type {{ module: Resource, files: Resource[] }} */
const { module, files } = JSON.parse(loader.dataset.manifest ?? "");
// Content-Length is the compressed size, so the manifest has the sizes.
progress.max = files.reduce((total, file) => total + file.size, module.size);

/** @type {(url: string) => Promise<Response>} */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot download ${url}: HTTP ${response.status}`);
  // The original response goes to the compiler, which caches machine code by its URL.
  const counter = new WritableStream({ write: (chunk) => void (progress.value += chunk.length) });
  response.clone().body?.pipeTo(counter).catch(() => {});
  return response;
}

/** @type {(file: Resource) => Promise<[string, Uint8Array]>} */
async function preloadFile({ url, path = url }) {
  return [path, new Uint8Array(await (await download(url)).arrayBuffer())];
}

try {
  // An argument such as ./run.replay names another file to preload.
  const paths = location.search.slice(1).split("&").filter((part) => part.startsWith("./"));
  files.push(...paths.map((url) => ({ url: decodeURIComponent(url), size: 0 })));
  const [compiled, entries] = await Promise.all([
    WebAssembly.compileStreaming(download(module.url)),
    Promise.all(files.map(preloadFile)),
  ]);
  Object.assign(globalThis, { onedrawFiles: new Map(entries) });
  await init({ module_or_path: compiled });
} catch (error) {
  // This is how winit leaves `main` while its event loop goes on.
  if (!String(error).includes("Using exceptions for control flow")) {
    document.getElementById("output")?.append(`${error}\n`);
  }
}
loader.remove();
