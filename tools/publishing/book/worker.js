// Python, off the page's thread: the first message lists its files, and the rest are requests.

let respond;

// Reads a file from the browser's cache or the network, and reports the bytes as they come.
async function download(url, cache, report) {
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const parts = [];
  for (let reader = response.body.getReader(), part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    report(part.value.length);
  }
  const blob = new Blob(parts, { type: url.endsWith(".wasm") ? "application/wasm" : "text/javascript" });
  if (!kept) await cache?.put(url, new Response(blob)).catch(() => {});
  return blob;
}

async function start(sizes) {
  const urls = Object.keys(sizes).map((name) => new URL(name, location).href);
  const total = Object.values(sizes).reduce((a, b) => a + b);
  const cache = await self.caches?.open(`mlmetrics_edu ${location.pathname}`).catch(() => {});
  for (const old of (await cache?.keys()) ?? []) if (!urls.includes(old.url)) cache.delete(old);
  let [loaded, shown] = [0, -1];
  function report(bytes) {
    const percent = Math.floor((100 * (loaded += bytes)) / total);
    if (percent > shown) postMessage({ percent: (shown = percent) });
  }
  const blobs = await Promise.all(urls.map((url) => download(url, cache, report)));
  const file = (end) => blobs[urls.findIndex((url) => url.endsWith(end))];
  const module = (name) => import(URL.createObjectURL(file(name)));
  try {
    // Pyodide fetches its own files, and gets those that are already here.
    self.fetch = async (url) => new Response(file(String(url)));
    const { loadPyodide } = await module("pyodide.mjs");
    const createPyodideModule = (await module("pyodide.asm.mjs")).default;
    const python = await loadPyodide({ indexURL: new URL(".", urls[0]).href, createPyodideModule });
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    for (const archive of blobs.slice(-2)) python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
    respond = python.pyimport("in_browser").respond;
  } catch (error) {
    for (const url of urls) await cache?.delete(url); // a damaged file must not be kept
    throw error;
  }
}

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: data.sizes ? await start(data.sizes) : JSON.parse(respond(JSON.stringify(data))) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
