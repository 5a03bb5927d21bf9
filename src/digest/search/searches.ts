// The searches that an event holds.
import { readSearches } from "../../search/command";
import type { Search } from "../../search/search";
import { homeDirectory } from "../../workspace/site";
import type { SearchEvent } from "../event";

export function searchesOf(event: SearchEvent): Search[] {
  return "search" in event ? [event.search] : readSearches(event.command, event.cwd, homeDirectory());
}
