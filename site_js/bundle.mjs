// Builds the scripts and styles that the wheel carries, into the folder given as its argument.

import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const [outdir] = process.argv.slice(2);
const shared = {
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["safari17.5", "firefox128"],
};
const sources = readdirSync("site_js", { recursive: true }).map((path) => `site_js/${path.replaceAll("\\", "/")}`);

// Extras import the course.js that the page has already loaded, so that there is one store.
const oneStore = {
  name: "one-store",
  setup: (bundler) => bundler.onResolve({ filter: /\/course\.js$/ }, () => ({ path: "../course.js", external: true })),
};

rmSync(outdir, { recursive: true, force: true });
await build({
  ...shared,
  entryNames: "[name]",
  entryPoints: ["site_js/course.js", "site_js/styles/course.css", "site_js/styles/theme.css"],
});
await build({
  ...shared,
  outbase: "site_js",
  plugins: [oneStore],
  entryPoints: sources.filter((path) => /^site_js\/extras\/[\w-]+\.\w+$/.test(path)),
});
// A classic script, since Firefox's service workers cannot be modules.
await build({ ...shared, format: "iife", entryPoints: ["site_js/offline/worker.js"] });
copyFileSync("node_modules/minisearch/LICENSE.txt", `${outdir}/extras/LICENSE-MiniSearch.txt`);
