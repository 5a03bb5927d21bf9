import { dirname } from "node:path";

/** Where `src/` and the embedded files lie. A module's own `import.meta.dir` differs between the two kinds of build. */
export const BUNDLE_ROOT = Bun.isStandaloneExecutable ? dirname(Bun.main) : dirname(import.meta.dir);
