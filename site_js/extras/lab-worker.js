// Python, off the page's thread so that an endless loop can be ended. It needs no network: the page hands it the files.

/** @param {Record<string, Blob>} files @returns {Promise<Function>} The harness's `run`. */
async function boot(files) {
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide asks for its other files by address. Only the WebAssembly is checked for its type.
  self.fetch = async (address) => {
    const file = files[String(address).replace(/.*\//, "")];
    return new Response(file, { status: file ? 200 : 404, headers: { "content-type": "application/wasm" } });
  };
  const indexURL = new URL(".", location.href).href;
  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    packages: Object.keys(files).flatMap((name) => (name.endsWith(".whl") ? [indexURL + name] : [])),
  });
  pyodide.FS.writeFile("harness.py", await files["harness.py"].text());
  return pyodide.pyimport("harness").run;
}

/** @type {Function | undefined} */
let run;

addEventListener("message", async ({ data: { files, source, chart } }) => {
  try {
    run ??= await boot(files);
    postMessage({ isRunning: true });
    postMessage({ outcome: JSON.parse(run(source, chart, (/** @type {string} */ text) => postMessage({ text }))) });
  } catch (error) {
    console.error(error);
    postMessage({ isBroken: true });
  }
});
