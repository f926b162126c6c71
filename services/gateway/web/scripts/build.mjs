// Builds dist/, which the gateway embeds. With --check it writes nothing, and fails unless dist/ is current.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const budget = 150_000;

const { outputFiles } = await build({
  entryPoints: { app: "src/main.tsx" },
  entryNames: "[name]-[hash]",
  outdir: "dist",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16"],
  write: false,
});

const files = new Map(readdirSync("static").map((name) => [name, readFileSync(`static/${name}`)]));
let page = files.get("index.html").toString();
for (const { path, contents } of outputFiles) {
  files.set(basename(path), Buffer.from(contents));
  page = page.replace(`"app${extname(path)}"`, `"${basename(path)}"`);
}
files.set("index.html", Buffer.from(page));
files.set("licenses.txt", Buffer.from(licenses()));

const size = [...files.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
console.log(`dist/ is ${size} bytes gzipped, of ${budget} allowed`);
if (size > budget) fail("The bundle is over its budget.");

if (process.argv.includes("--check")) {
  const built = readdirSync("dist");
  const current = built.every((name) => files.get(name)?.equals(readFileSync(`dist/${name}`)));
  if (!current || built.length !== files.size) fail("dist/ is not current: run make web, and commit it.");
} else {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  for (const [name, contents] of files) writeFileSync(`dist/${name}`, contents);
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
