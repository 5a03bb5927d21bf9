// Outlines and references are stored compressed: they are only ever read whole, and as text would fill half the index.

export function pack(value: unknown): Uint8Array {
  return Bun.zstdCompressSync(JSON.stringify(value), { level: 1 });
}

export function unpackText(packed: Uint8Array): string {
  try {
    return Bun.zstdDecompressSync(packed).toString();
  } catch (cause) {
    // SQLite checks its pages, but not what is stored in them.
    throw Object.assign(new Error("a stored value is malformed", { cause }), { code: "SQLITE_CORRUPT" });
  }
}

export function unpack<Value>(packed: Uint8Array): Value {
  return JSON.parse(unpackText(packed)) as Value;
}
