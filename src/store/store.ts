// A connection, with statements prepared once.
import type { Database, Statement } from "bun:sqlite";

export type Value = string | number | Uint8Array | null;

export class Store {
  private readonly statements = new Map<string, Statement>();

  constructor(readonly database: Database) {}

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      // SQLite may plan with the value of a bare parameter, and then compiles the statement again for each run.
      statement = this.database.prepare(sql.replaceAll("?", "+?"));
      this.statements.set(sql, statement);
    }
    return statement;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return (this.prepared(sql).get(...values) as Row | null) ?? undefined;
  }

  /** The first column of every row. */
  column<Cell extends Value>(sql: string, ...values: Value[]): Cell[] {
    return this.prepared(sql)
      .values(...values)
      .map((row) => row[0] as Cell);
  }

  /** The first column of the first row. */
  value<Cell extends Value>(sql: string, ...values: Value[]): Cell | undefined {
    return this.column<Cell>(sql, ...values)[0];
  }

  /** For results too large to hold. The caller must read them to the end. */
  each<Row>(sql: string, ...values: Value[]): Iterable<Row> {
    return this.prepared(sql).iterate(...values) as Iterable<Row>;
  }

  /** Returns the id of the last inserted row. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.prepared(sql).run(...values).lastInsertRowid);
  }

  close(): void {
    for (const statement of this.statements.values()) statement.finalize();
    this.statements.clear();
    this.database.close();
  }
}
