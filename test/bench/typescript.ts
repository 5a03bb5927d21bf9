import { join } from "node:path";
import { npmInstall } from "./registries";

/** The compiler's JavaScript API, which the project's own TypeScript, a native program, does not have. */
export const loadTypeScript = async () =>
  (await import(join(await npmInstall("typescript@5.9.3"), "node_modules/typescript/lib/typescript.js"))).default;
