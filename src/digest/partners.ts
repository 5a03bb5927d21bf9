// At an edit: the files that usually change with the edited ones, and that this reader has not edited yet.
import { describePartner, partnersOf } from "../query/partners";
import type { FileWrite } from "../search/search";
import type { HasSeen, Item } from "./event";
import { withFiles } from "./files";
import type { Finder } from "./findings";

/** In an edit of more files, its author has the others in mind already. */
const MAX_FILES = 8;

export function partnerFinder(edited: string[], writes: FileWrite[], hasSeen: HasSeen): Finder {
  return (index) => {
    const paths = [...new Set([...edited, ...withFiles(index, writes, "any").map(([path]) => path)])];
    const items = (paths.length > MAX_FILES ? [] : paths).flatMap((path) =>
      partnersOf(index, path)
        .filter((partner) => !paths.includes(partner.path) && !hasSeen(editedKey(partner.path)))
        .map((partner): Item => {
          const text = `- ${describePartner(partner, paths.length > 1 ? path : undefined)}`;
          return { key: `partner ${partner.path}`, lane: "partners", text };
        }),
    );
    return {
      contacts: [],
      items: items.filter(({ key }, at) => items.findIndex((other) => other.key === key) === at),
      marks: paths.map(editedKey),
      ifSilent: "no file that is still unedited usually changes with it",
    };
  };
}

function editedKey(path: string): string {
  return `edited ${path}`;
}
