import { parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { joinPath } from "../../core/paths";

/** Where several files define one name, calls go to the one in a 64-bit Linux build, whatever machine indexes them. */
const DEFAULT_TAGS = /^(linux|unix|amd64|cgo|gc|go1\.\d+)$/;
const PLATFORM_SUFFIX =
  /_(aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)(_amd64)?(_test)?\.go$/;

/** A package is its directory, but for the external tests beside it. */
export function packageOf(path: string, name: string): string {
  return `/${parentOf(path)}${name.endsWith("_test") ? " test" : ""}`;
}

export function isInDefaultBuild(path: string, header: string): boolean {
  const constraint = /^\/\/go:build (.{1,1000})/m.exec(header)?.[1] ?? "linux";
  let expression = constraint.replace(/[\w.]+/g, (tag) => (DEFAULT_TAGS.test(tag) ? "1" : "0")).replace(/\s/g, "");
  for (let before = ""; before !== expression; ) {
    before = expression;
    // One step at a time, the tightest operator first.
    const steps = [
      expression.replace(/\((\d)\)/g, "$1"),
      expression.replace(/!(\d)/g, (_, a) => (a === "1" ? "0" : "1")),
      expression.replace(/(\d)&&(\d)/g, (_, a, b) => (a === "1" ? b : "0")),
      expression.replace(/(?<!&)(\d)\|\|(\d)(?!&)/g, (_, a, b) => (a === "1" ? "1" : b)),
    ];
    expression = steps.find((step) => step !== before) ?? before;
  }
  return expression === "1" && !PLATFORM_SUFFIX.test(path);
}

const moduleName = (text: string): string | undefined => /^module\s+"?([^\s"]+)/m.exec(text)?.[1];

export function locate(specifier: string, _from: string, files: Files): Located {
  const directories = files.named("go.mod").flatMap((path) => {
    const name = files.manifest(path, moduleName);
    // The standard library's packages are imported without their module's name.
    const rest =
      name === "std" ? specifier : `${specifier}/`.startsWith(`${name}/`) ? specifier.slice(name?.length) : undefined;
    return rest === undefined ? [] : [joinPath(parentOf(path), rest)];
  });
  // Without a go.mod, the root stands somewhere in the import path.
  const parts = files.named("go.mod").length === 0 && /^[^/]+\./.test(specifier) ? specifier.split("/") : [];
  const suffixes = parts.map((_, place) => parts.slice(place).join("/"));
  const directory = [...directories, `vendor/${specifier}`, ...suffixes].find(
    (candidate) => files.in(candidate).length > 0,
  );
  return directory === undefined ? "outside" : { package: `/${directory}` };
}
