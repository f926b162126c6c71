// Builds dist/, which the gateway embeds. With --check it writes nothing, and fails unless dist/ is current.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

// In gzipped bytes. Another language comes on top of English.
const budgets = { english: 120_000, longest: 140_000 };

// esbuild makes a chunk of each set of modules that the same pages use, and many small files compress badly.
// So each page that is fetched on demand imports the whole first visit, which then stays one chunk.
const wholeFirstVisit = {
  name: "whole-first-visit",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const { path: file, errors } = await bundler.resolve(path, { kind: "import-statement", resolveDir });
      return { errors, namespace: "on-demand", path: relative(".", file) };
    });
    bundler.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({
      contents: `import "./src/main.tsx"; export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.tsx"],
  // The gateway lets browsers keep whatever is named like this.
  entryNames: "app-[hash]",
  chunkNames: "app-[hash]",
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16"],
  plugins: [wholeFirstVisit],
  metafile: true,
  write: false,
});

const { outputs } = metafile;
const builtFrom = (source) => Object.keys(outputs).filter((path) => source.test(outputs[path].entryPoint ?? ""));
const [main] = builtFrom(/^src\/main\.tsx$/);
const styles = outputs[main].cssBundle;
const [, ...shared] = withImports(main);

const files = new Map(readdirSync("static").map((name) => [name, readFileSync(`static/${name}`)]));
for (const { path, contents } of outputFiles) {
  // The main style sheet has the rules of every chunk too.
  if (extname(path) === ".js" || basename(path) === basename(styles)) files.set(basename(path), Buffer.from(contents));
}
const preloads = shared.map((path) => `\n    <link rel="modulepreload" href="${basename(path)}">`);
const page = files
  .get("index.html")
  .toString()
  .replace('"app.css"', `"${basename(styles)}"`)
  .replace('"app.js"></script>', `"${basename(main)}"></script>${preloads.join("")}`);
files.set("index.html", Buffer.from(page));
files.set("licenses.txt", Buffer.from(licenses()));

const firstVisit = ["index.html", "icon.svg", "manifest.json", styles, main, ...shared];
const languages = builtFrom(/^on-demand:src\/i18n\/\w+\/index\.ts$/);
const english = gzipped(firstVisit);
const longest = Math.max(...languages.map((words) => gzipped([...firstVisit, ...withImports(words)])));
console.log(`A first visit loads ${english} bytes gzipped, and ${longest} in the longest language.`);
if (english > budgets.english || longest > budgets.longest) {
  fail(`The budgets are ${budgets.english} and ${budgets.longest}.`);
}

if (process.argv.includes("--check")) {
  const built = readdirSync("dist");
  const current = built.every((name) => files.get(name)?.equals(readFileSync(`dist/${name}`)));
  if (!current || built.length !== files.size) fail("dist/ is not current: run make web, and commit it.");
} else {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  for (const [name, contents] of files) writeFileSync(`dist/${name}`, contents);
}

/** A script, and every script that must have come before it runs. */
function withImports(script) {
  const found = new Set([script]);
  for (const path of found) {
    for (const imported of outputs[path].imports) if (imported.kind === "import-statement") found.add(imported.path);
  }
  return [...found];
}

function gzipped(paths) {
  return [...new Set(paths)].reduce((sum, path) => sum + gzipSync(files.get(basename(path))).length, 0);
}

/** The notices that must travel with the libraries in the bundle. */
function licenses() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries(packages)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path, { version, license }]) => {
      const notice = readdirSync(path).find((name) => name.startsWith("LICENSE"));
      const text = notice ? readFileSync(`${path}/${notice}`, "utf8") : "";
      return `${path.replace("node_modules/", "")} ${version}: ${license}\n\n${text}`;
    })
    .join("\n");
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
