// A type's members, in its own file and elsewhere.
import { resolveMembers } from "../../indexer/resolve";
import { StoredProject } from "../../indexer/stored-project";
import { languageNamed } from "../../languages";
import type { Store } from "../../store/store";
import { isType, SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import { symbolsById } from "../neighbours";

const MAX_NAMES = 1000;

const NAMES_ELSEWHERE = `SELECT DISTINCT name FROM symbols
  WHERE (owner = ?1 OR substr(owner, -length(?1) - 1) = '.' || ?1) AND file_id != ?2 LIMIT ${MAX_NAMES}`;

export function membersOf(code: Store, root: string, type: SymbolRow): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS} WHERE s.file_id = ? AND s.owner = ? ORDER BY s.line`;
  return [...code.all<SymbolRow>(sql, type.fileId, type.qualified), ...membersElsewhere(code, root, type)];
}

/** The index has only the name of their owner, which other types may share, so resolution says whose they are. */
function membersElsewhere(code: Store, root: string, type: SymbolRow): SymbolRow[] {
  if (!isType(type)) return [];
  const project = new StoredProject(code, root);
  // The outline names the language that read the file, where that is not the one of its extension.
  const language = languageNamed(project.outline(type.path)?.language ?? type.language);
  if (!(language?.attachedMembers || language?.openNamespaces)) return [];
  const definition = code.value<number>("SELECT position FROM symbols WHERE id = ?", type.id) as number;
  const names = code.column<string>(NAMES_ELSEWHERE, type.name, type.fileId);
  return resolveMembers(project, { path: type.path, definition }, names)
    .flatMap((target) => (target.path === type.path ? [] : (project.symbolId(target) ?? [])))
    .flatMap((id) => symbolsById(code, [id]));
}
