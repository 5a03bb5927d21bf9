// Globs that come from outside, and so must not take long.
import { lineage } from "./paths";

/** Braces multiply out. */
export function isTooComplex(glob: string): boolean {
  return glob.length > 512 || glob.split("{").length > 4;
}

/** One that is more than people write matches nothing. */
export function boundedGlob(glob: string): Bun.Glob {
  return new Bun.Glob(isTooComplex(glob) ? "" : glob);
}

/** For a memory's path. Brackets are always literal, since routes such as `app/[id]/page.tsx` have them. */
export function isGlob(path: string): boolean {
  return /[*?]|\{[^{}]*,.*\}/.test(path);
}

/** As in `.gitignore`: without a folder it matches at any depth, and a folder that it matches is covered whole. */
export function globMatcher(glob: string): (path: string) => boolean {
  const compiled = boundedGlob((glob.includes("/") ? "" : "**/") + glob.replace(/[[\]\\!]/g, "\\$&"));
  return (path) => lineage(path).some((above) => compiled.match(above));
}
