// The databases, which are all caches. They are separate so that neither a memory nor the history waits for a long index.
import { join } from "node:path";
import { indexDirectoryOf, type State } from "../workspace/site";

export interface Schema {
  name: string;
  /** Part of the file name. Raise it whenever the tables, or what the indexer puts in them, change. */
  version: number;
  tables: string;
  /** Created after a bulk load, which is several times quicker than keeping them up during it. */
  indexes: string;
}

/** The text is tokenised before it is stored; see `words.ts`. */
const TOKENIZER = `tokenize = "ascii tokenchars '_$'"`;

/** Resolution reads it, so it is created before the code schema's other indexes. */
export const SYMBOL_NAME_INDEX =
  "CREATE INDEX symbols_by_name ON symbols (name COLLATE NOCASE, callers DESC, file_id, uses)";

export const CODE: Schema = {
  name: "code",
  version: 5,
  tables: `
    CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE files (
      id INTEGER PRIMARY KEY, path TEXT UNIQUE, base_name TEXT, language TEXT, role TEXT,
      stamp TEXT, hash INTEGER, lines INTEGER, problem TEXT);
    CREATE TABLE symbols (
      id INTEGER PRIMARY KEY AUTOINCREMENT, file_id INTEGER, position INTEGER, name TEXT, owner TEXT, kind TEXT,
      line INTEGER, start_line INTEGER, end_line INTEGER, signature TEXT, lines_hash INTEGER, callers INTEGER DEFAULT 0,
      uses INTEGER, tokens INTEGER, body_hash INTEGER, masked_hash INTEGER, sketch BLOB, clone_keys BLOB, frame_hash INTEGER);
    CREATE TABLE clone_keys (key INTEGER, symbol_id INTEGER, PRIMARY KEY (key, symbol_id)) WITHOUT ROWID;
    CREATE TABLE calls (
      file_id INTEGER, line INTEGER, position INTEGER, caller_id INTEGER, target_id INTEGER, possible_name TEXT,
      PRIMARY KEY (file_id, line, position)) WITHOUT ROWID;
    CREATE TABLE uses (
      file_id INTEGER, line INTEGER, position INTEGER, caller_id INTEGER, target_id INTEGER, possible_name TEXT,
      PRIMARY KEY (file_id, line, position)) WITHOUT ROWID;
    CREATE TABLE relations (
      file_id INTEGER, symbol_id INTEGER, position INTEGER, kind TEXT, target_id INTEGER,
      PRIMARY KEY (file_id, symbol_id, position)) WITHOUT ROWID;
    CREATE TABLE implicit_calls (file_id INTEGER, symbol_id INTEGER, PRIMARY KEY (file_id, symbol_id)) WITHOUT ROWID;
    CREATE TABLE ties (file_id INTEGER, key TEXT, PRIMARY KEY (file_id, key)) WITHOUT ROWID;
    CREATE TABLE outlines (file_id INTEGER PRIMARY KEY, outline BLOB);
    CREATE TABLE file_references (file_id INTEGER PRIMARY KEY, packed BLOB);
    CREATE TABLE dependencies (file_id INTEGER, key INTEGER, PRIMARY KEY (file_id, key)) WITHOUT ROWID;
    CREATE TABLE chunks (
      id INTEGER PRIMARY KEY AUTOINCREMENT, file_id INTEGER, start_line INTEGER, end_line INTEGER,
      label TEXT, label_start INTEGER, label_end INTEGER);
    CREATE VIRTUAL TABLE chunk_words USING fts5 (words, content = '', ${TOKENIZER});
    CREATE INDEX symbols_by_file ON symbols (file_id, position);
    CREATE INDEX chunks_by_file ON chunks (file_id);
    CREATE INDEX files_by_name ON files (base_name);`,
  indexes: `
    CREATE INDEX symbols_by_code ON symbols (tokens, body_hash, masked_hash) WHERE sketch IS NOT NULL;
    CREATE INDEX symbols_by_callers ON symbols (callers) WHERE callers > 0;
    CREATE INDEX calls_by_target ON calls (target_id, caller_id) WHERE target_id IS NOT NULL;
    CREATE INDEX calls_by_name ON calls (possible_name) WHERE possible_name IS NOT NULL;
    CREATE INDEX uses_by_target ON uses (target_id) WHERE target_id IS NOT NULL;
    CREATE INDEX uses_by_name ON uses (possible_name) WHERE possible_name IS NOT NULL;
    CREATE INDEX ties_by_key ON ties (key);
    CREATE INDEX relations_by_target ON relations (target_id);
    CREATE INDEX dependencies_by_key ON dependencies (key);`,
};

/**
 * `memories` has a row for each file: `problem` says why it cannot be read, or else the other columns hold it.
 * `bindings` and `memory_words` (whose rowid is the memory's `row`) are how a search finds the memories to recall.
 *
 * | `type`       | `key`                                                            |
 * |--------------|------------------------------------------------------------------|
 * | `symbol`     | `path::Type.name`, where the symbol is now                       |
 * | `path`       | The stored path of a file or directory                           |
 * | `glob`       | The glob                                                         |
 * | `trigger`    | Its `phraseKey`                                                  |
 * | `repository` | Empty: the memory is bound to nothing, or to the root            |
 */
export const MEMORIES: Schema = {
  name: "memories",
  version: 3,
  tables: `
    CREATE TABLE memories (
      row INTEGER PRIMARY KEY, file TEXT, scope TEXT, stamp TEXT, hash INTEGER, problem TEXT,
      id TEXT, kind TEXT, status TEXT, title TEXT, body TEXT, is_recalled INTEGER, details TEXT,
      UNIQUE (scope, file));
    CREATE TABLE bindings (
      row INTEGER, position INTEGER, type TEXT, key TEXT, state TEXT, recorded TEXT, line INTEGER,
      depends_on TEXT, version TEXT, PRIMARY KEY (row, position)) WITHOUT ROWID;
    CREATE VIRTUAL TABLE memory_words USING fts5 (words, ${TOKENIZER});`,
  indexes: `
    CREATE INDEX memories_by_id ON memories (id);
    CREATE INDEX bindings_by_key ON bindings (type, key);
    CREATE INDEX bindings_by_dependency ON bindings (depends_on, version) WHERE depends_on IS NOT NULL;`,
};

/** `touches` has the files of each commit under their present names. Commits are numbered from the oldest. */
export const HISTORY: Schema = {
  name: "history",
  version: 1,
  tables: `
    CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE commits (id INTEGER PRIMARY KEY, hash TEXT UNIQUE, renames INTEGER);
    CREATE TABLE touches (commit_id INTEGER, path TEXT, PRIMARY KEY (commit_id, path)) WITHOUT ROWID;
    CREATE INDEX touches_by_path ON touches (path);`,
  indexes: "",
};

export function databasePath(site: State, schema: Schema): string {
  return join(indexDirectoryOf(site), `${schema.name}-v${schema.version}.sqlite`);
}
