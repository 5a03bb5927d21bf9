// Turns what the reader collected into a file's facts.
import type { Definition, Entry, FileFacts, References } from "../facts";
import type { Parsed } from "./copy";
import { implicitlyCalled } from "./implicit";
import { Linker, namesSymbol } from "./link";
import type { Reader } from "./reader";
import { type DraftEntry, Use } from "./scope";
import { either, type Term, withoutUnknownTail } from "./terms";
import { SourceText } from "./text";
import { renamedImportsOf, usesOf } from "./uses";

export function finish(reader: Reader, source: string, parsed: Parsed): FileFacts {
  const { comments } = parsed;
  for (const draft of reader.drafts) {
    const namesakes = draft.scope.drafts?.get(draft.entry.name) ?? [];
    if (namesakes.length > 1 && namesakes[0] === draft && !reader.language.overloads) merge(namesakes);
  }
  const kept = reader.drafts.filter((draft) => !draft.mergedInto);
  const defined = kept.filter((draft) => draft.syntax).sort((a, b) => startOf(a) - startOf(b));
  const drafts = [...defined, ...kept.filter((draft) => !draft.syntax)];
  drafts.forEach((draft, place) => {
    draft.place = place;
  });

  const text = new SourceText(source, comments);
  const linker = new Linker(reader.language);
  const outline: FileFacts["outline"] = { entries: drafts.map((draft) => entryOf(draft, linker)) };
  if (reader.package !== undefined) outline.package = reader.package;
  if (reader.dormant) outline.dormant = true;
  if (reader.includes.length > 0) outline.includes = reader.includes;
  const definitions = defined.flatMap((draft) => definitionOf(draft, text) ?? []);
  const shared = reader.language.traits && [];
  const siteLinker = shared ? new Linker(reader.language, shared) : linker;
  const references: References = {
    calls: callsOf(reader, siteLinker, text),
    uses: usesOf(reader, siteLinker, parsed, text, definitions),
    implicit: implicitlyCalled(reader, source, defined),
    renamed: renamedImportsOf(reader, siteLinker, text),
    shared,
  };
  if (reader.language.overrideMark?.test(source)) references.marksOverrides = true;
  return { definitions, comments, outline, references };
}

const startOf = (draft: DraftEntry): number => draft.syntax?.node.start ?? 0;

/** Makes one symbol of overloads and their body, of a declaration and its definition, and of repeated assignments. */
function merge(namesakes: DraftEntry[]): void {
  const symbols = namesakes.filter((draft) => draft.syntax);
  const declared = symbols.filter((draft) => !draft.assigned);
  const shape = ({ entry }: DraftEntry): string => `${entry.kind} ${entry.arity?.[1]} ${entry.static}`;
  const absorb = (main: DraftEntry | undefined, parts: DraftEntry[], field: "value" | "returns"): void => {
    if (!main || parts.length === 0) return;
    for (const part of parts) if (part !== main) part.mergedInto = main;
    main.entry[field] = either([main, ...parts.slice(0, 16)].map(({ entry }) => entry[field] ?? null));
  };
  for (const group of Map.groupBy(declared, shape).values()) {
    const bodiless = group.filter((draft) => !draft.syntax?.body);
    const main = group.find((draft) => draft.syntax?.body) ?? group[0];
    if (main?.entry.arity)
      main.entry.arity[0] = Math.min(...[main, ...bodiless].map(({ entry }) => entry.arity?.[0] ?? 0));
    absorb(main, bodiless, "returns");
  }
  const assigned = symbols.filter((draft) => draft.assigned);
  if (declared.length === 0) absorb(assigned[0], assigned, "value");
  else for (const draft of assigned) draft.mergedInto = declared[0];
}

function qualifiedName(draft: DraftEntry): string {
  const { owner, attachedTo } = draft.scope;
  return `${owner ? `${qualifiedName(owner)}.` : ""}${attachedTo ? `${attachedTo.name}.` : ""}${draft.entry.name}`;
}

function definitionOf(draft: DraftEntry, text: SourceText): Definition | undefined {
  const { name, kind } = draft.entry;
  if (!draft.syntax || !kind) return undefined;
  const { node, name: nameNode, body } = draft.syntax;
  const definition: Definition = {
    name,
    qualified: qualifiedName(draft),
    kind,
    line: text.lineAt(nameNode.start),
    startLine: text.lineAt(node.start),
    endLine: text.lineAt(Math.max(node.start, node.end - 1)),
    start: node.start,
    end: node.end,
    signature: text.signature(nameNode.start, Math.max(nameNode.end, body?.start ?? node.end)),
  };
  if (body) definition.bodyStart = body.start;
  return definition;
}

/** Leaves out whatever says nothing, since outlines are stored. */
function entryOf({ entry: draft, scope }: DraftEntry, linker: Linker): Entry {
  const entry: Entry = { name: draft.name };
  const set = <K extends keyof Entry>(key: K, value: Entry[K] | null): void => {
    if (value !== undefined && value !== null && !(Array.isArray(value) && value.length === 0)) entry[key] = value;
  };
  const attachedTo = draft.attachedTo ?? scope.attachedTo;
  const telling = (term: Term): Term => (term?.[0] === "outside" ? null : term);
  set("kind", draft.kind);
  if (scope.owner && scope.owner.merged.place >= 0) set("owner", scope.owner.merged.place);
  if (attachedTo) set("attachedTo", { name: attachedTo.name.replace(/.*\./, ""), type: linker.link(attachedTo.type) });
  set("visibleTo", scope.isLocal && !draft.attachedTo ? "local" : draft.visibleTo);
  set("value", linker.link(draft.value));
  set("returns", linker.link(draft.returns));
  set("parameters", draft.parameters && withoutUnknownTail(draft.parameters.map((term) => telling(linker.link(term)))));
  set("arity", draft.arity);
  set("labels", draft.labels);
  set("typeParameters", draft.typeParameters);
  set(
    "bases",
    draft.bases?.map((term) => linker.link(term)),
  );
  set("partOf", linker.link(draft.partOf));
  set("receiver", draft.receiver);
  set("requires", draft.requires);
  set("condition", draft.condition);
  set("static", draft.static);
  set("declaredOnly", draft.declaredOnly);
  set("mayBePolyfill", draft.mayBePolyfill);
  set("isPrototype", draft.isPrototype);
  return entry;
}

function callsOf(reader: Reader, linker: Linker, text: SourceText): References["calls"] {
  const calls = new Map<string, References["calls"][number]>();
  for (const { name, named, callee, argumentCount, caller, given, condition } of reader.sites) {
    const term = linker.link(callee);
    if (term?.[0] === "outside") continue;
    if (callee instanceof Use && !namesSymbol(term, callee.name)) continue;
    const call: References["calls"][number] = [
      named ?? name.text,
      given && term ? linker.overload(term, given) : condition && term ? ["when", term, ...condition] : term,
      argumentCount,
    ];
    calls.getOrInsert(JSON.stringify(call), call).push(text.lineAt(name.start), caller?.merged.place ?? -1);
  }
  return [...calls.values()];
}
