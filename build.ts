// Compiles the executable for this machine into dist/.
import { join } from "node:path";

const root = import.meta.dir;

await Bun.build({
  // A Worker is only embedded when it is an entry point.
  entrypoints: [join(root, "src/main.ts")],
  root: join(root, "src"),
  // Splitting keeps each command's code unloaded until it is imported, and bytecode spares parsing it.
  splitting: true,
  bytecode: true,
  format: "esm",
  minify: true,
  // The executable runs inside other people's checkouts, whose configuration must not reach it.
  compile: { outfile: join(root, "dist/rag-rat"), autoloadBunfig: false, autoloadDotenv: false },
});
