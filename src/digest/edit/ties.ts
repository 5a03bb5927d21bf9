// The lines on the places that a comment ties to what is edited.
import { type ChangedPlace, describeTiedPlace, tiedPlaces } from "../../query/change/ties";
import type { Index } from "../../read-model/index";
import { oneLine, shortHash } from "../../workspace/text";
import type { Item } from "../event";

const MAX_FILES_READ = 24;

export function tieItems(index: Index, changed: ChangedPlace[]): Item[] {
  return tiedPlaces(index, changed, MAX_FILES_READ).map(({ place, key }) => ({
    key: `tie ${shortHash(key)}`,
    lane: "ties",
    text: oneLine(`- ${describeTiedPlace(place)}`),
  }));
}
