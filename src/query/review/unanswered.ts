// What the hook says at an edit, as far as the change as a whole has not seen to it.
import { join } from "node:path";
import { readIndex } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import type { Workspace } from "../../workspace/workspace";
import { countOf, describePlace, LEADS, PLACE_LISTS } from "../change/affected";
import { affectedCallers } from "../change/callers";
import { copiesIn, describeCopy } from "../change/copies";
import { UNBOUNDED } from "../change/revision";
import { changedPlacesOf, describeTiedPlace, tiedPlaces } from "../change/ties";
import { type Change, revisionsIn } from "./change";
import type { Remark, ReviewSection } from "./section";

const MAX_PLACES_SHOWN = 20;

export async function checkCallers(workspace: Workspace, change: Change): Promise<ReviewSection[]> {
  const affected = readIndex(workspace, (index) => affectedCallers(index, revisionsIn(change), UNBOUNDED));
  const remarks = affected.map((each): Remark => {
    const places = PLACE_LISTS.flatMap((list) => each[list].map((place) => LEADS[list] + describePlace(place)));
    const rest = places.length - MAX_PLACES_SHOWN;
    return {
      heading: `${each.name} in ${each.path} ${each.reason} (${countOf(each)})`,
      file: join(workspace.root, each.path),
      line: each.line,
      details: [...places.slice(0, MAX_PLACES_SHOWN), ...(rest > 0 ? [`and ${rest} more`] : [])],
      json: each,
    };
  });
  return [
    { key: "callers", title: "Changed definitions whose callers it left as they were", level: "warning", remarks },
  ];
}

export async function checkTies(workspace: Workspace, change: Change): Promise<ReviewSection[]> {
  const tied = readIndex(workspace, (index) => tiedPlaces(index, changedPlacesOf(revisionsIn(change))));
  const remarks = tied.map(({ place }): Remark => {
    const { path, line } = place.tied_to;
    const heading = `${describeTiedPlace(place)}, tied to ${path}:${line}`;
    return { heading, file: join(workspace.root, path), line, json: place };
  });
  return [{ key: "ties", title: "Unchanged places that a comment keeps in sync with it", level: "warning", remarks }];
}

export async function checkCopies(workspace: Workspace, change: Change): Promise<ReviewSection[]> {
  const copies = await Array.fromAsync(copiesIn(workspace, revisionsIn(change), UNBOUNDED.functions));
  const remarks = copies.map((copy): Remark => {
    const { written, twin } = copy;
    const [{ name, path }, [line]] = [written, written.lines];
    return {
      heading: describeCopy(copy, true),
      file: join(workspace.root, path),
      line,
      json: { name, path, line, repeats: { ref: refOf(twin), path: twin.path, line: twin.line } },
    };
  });
  return [{ key: "copies", title: "Functions that repeat existing ones", level: "warning", remarks }];
}
