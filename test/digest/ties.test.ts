// Comments that tie two places together, in the digest, in a review and in `impact`.
import { afterAll, describe, expect, test } from "bun:test";
import { edit, lane, opencode, patch } from "../support/edits";
import { ask, startListener } from "../support/listener";
import { indexedRepo } from "../support/repo";

const tied = async (digest: Promise<string>) => lane(await digest, "Kept in sync by a comment:");

const LIMITS = {
  "src/limits.py": "# Keep in sync with web/limits.ts\nMAX_BYTES = 10\nRETRIES = 3\n\ndef other():\n    return 1\n",
  "web/limits.ts": "export const upload = 10;\n",
};

describe.concurrent("a comment", async () => {
  const repo = await indexedRepo({
    ...LIMITS,
    "codec.rs":
      "/// Writes a frame. Please keep this in\n/// sync with [`Frame::parse`] below.\n#[inline]\nfn encode() {\n    put(1);\n}\n\nimpl Frame {\n    fn parse() {\n        take(2);\n    }\n    fn size() { 3 }\n}\n",
    "ci/deploy.yml": "region: eu\nports: # must match DEFAULT_PORTS in ../server.go\n- 80\n- 81\nname: shop\n",
    "server.go": "package main\n\nvar DEFAULT_PORTS = []int{80}\n\nvar name = `shop`\n",
    "kinds.h":
      "int a;\n// LINT.IfChange(kinds)\nenum { RED };\n// LINT.ThenChange(\n//   //db/kinds.sql:rows, //docs/kinds.md)\nint b;\n",
    "db/kinds.sql": "-- LINT.IfChange(rows)\nINSERT 'red';\n-- LINT.ThenChange(//kinds.h:kinds)\nSELECT 1;\n",
    "docs/kinds.md": "Red. Keep in sync with server.go.\n",
    "rates.py": 'def vat():\n    """If you change this, also update `rates.js`."""\n    return 19\n\nFLOOR = 4\n',
    "rates.js": "export function vat() {\n  return 19;\n}\nexport const other = 5;\n",
    "bucket.rb": "# Must match `storage.bucket_name` in site.toml\nBUCKET = 'a'\n",
    "site.toml": "[storage]\nbucket_name = 'a'\nregion = 'b'\n",
    "idle.ts":
      '// Keep in sync with gone/nowhere.ts\nconst a = 1;\n// Must match https://example.com/server.go\nconst b = 2;\nconst c = "keep in sync with server.go";\n// The `region` must match the `name` of an entry.\nconst d = 4;\n',
  });
  afterAll(() => repo[Symbol.asyncDispose]());

  test.each([
    ["src/limits.py", "= 10", "- web/limits.ts (src/limits.py:1)"],
    ["web/limits.ts", "= 10", "- src/limits.py:2 (src/limits.py:1)"],
    ["src/limits.py", "= 3", ""],
    ["codec.rs", "put(1)", "- Frame.parse codec.rs:9 (codec.rs:1)"],
    ["codec.rs", "take(2)", "- codec.rs:3 (codec.rs:1)"],
    ["codec.rs", "{ 3 }", ""],
    ["ci/deploy.yml", "- 81", "- DEFAULT_PORTS server.go:3 (ci/deploy.yml:2)"],
    ["server.go", "{80}", "- ci/deploy.yml:2 (ci/deploy.yml:2)"],
    ["ci/deploy.yml", "shop", ""],
    ["server.go", "shop", ""],
    ["kinds.h", "RED", "- db/kinds.sql:1 (kinds.h:2)\n- docs/kinds.md (kinds.h:2)"],
    ["db/kinds.sql", "'red'", "- kinds.h:2 (db/kinds.sql:1)"],
    ["docs/kinds.md", "Red", "- kinds.h:2 (kinds.h:2)"],
    ["kinds.h", "int b", ""],
    ["db/kinds.sql", "SELECT", ""],
    ["rates.py", "19", "- vat rates.js:1 (rates.py:2)"],
    ["rates.js", "19", "- rates.py:1 (rates.py:2)"],
    ["rates.js", "= 5", ""],
    ["site.toml", "'a'", "- bucket.rb:2 (bucket.rb:1)"],
    ["site.toml", "'b'", ""],
    ["idle.ts", "const ", ""],
  ])("in or about %s, at an edit of `%s`", async (path, text, expected) => {
    expect(await tied(edit(repo, path, text, `${text} `, true))).toBe(expected);
  });

  test("is about the lines that an edit adds to the end of an indented block", async () => {
    const digests = [
      edit(repo, "rates.py", "return 19\n", "return 19\n    pass\n"),
      edit(repo, "ci/deploy.yml", "- 81\n", "- 81\n- 82\n"),
      edit(repo, "src/limits.py", "RETRIES", "NEW = 1\nRETRIES"),
    ];
    expect(await Promise.all(digests.map(tied))).toEqual([
      "- vat rates.js:1 (rates.py:2)",
      "- DEFAULT_PORTS server.go:3 (ci/deploy.yml:2)",
      "",
    ]);
  });

  test("is answered by an edit of both ends, and met by a shell command whose lines are known", async () => {
    const python = ["*** Update File: src/limits.py", "-MAX_BYTES = 10", "+MAX_BYTES = 20"];
    const digests = [
      patch(
        repo,
        ...python,
        "*** Update File: web/limits.ts",
        "-export const upload = 10;",
        "+export const upload = 20;",
      ),
      repo.digest("sed -i 's/RETRIES = 3/RETRIES = 4/' src/limits.py"),
      repo.digest("echo 'X = 1' >> src/limits.py"),
      repo.digest("sed -i -f script.sed src/limits.py"),
      repo.digest("sed -i 's/BYTES = 10/BYTES = 20/' src/limits.py"),
      repo.digest("sed -i 2d src/limits.py"),
    ];
    const named = "- web/limits.ts (src/limits.py:1)";
    expect(await Promise.all(digests.map(tied))).toEqual(["", "", "", "", named, named]);
  });

  test("is listed by the impact of either file", async () => {
    expect(await repo.ok("impact", "server.go")).toContain("by a comment (1):\n- ci/deploy.yml:2 (ci/deploy.yml:2)");
    expect((await repo.json("impact", "limits.py")).ties.items).toMatchObject([{ path: "web/limits.ts", line: null }]);
  });
});

describe.concurrent("a tie", () => {
  test("follows the disk and the index, is said once, and can be switched off", async () => {
    await using repo = await indexedRepo({ "src/limits.py": LIMITS["src/limits.py"] });
    expect(await tied(edit(repo, "src/limits.py", "10", "20"))).toBe("");
    repo.write({ ...LIMITS, "src/limits.py": `import os\n${LIMITS["src/limits.py"].replace("10", "20")}` });
    const applied = opencode(repo, "edit", { filePath: "src/limits.py", oldString: "10", newString: "20" });
    expect(await tied(applied)).toBe("- web/limits.ts (src/limits.py:2)");

    const { socket } = await startListener(repo);
    const request = { kind: "file_edit", path: "web/limits.ts", content: "1;\n", sent_at: Date.now() + 60_000 };
    const digest = async (session_id: string) => (await ask(socket, { ...request, session_id })).context;
    expect(await digest("s")).toEndWith("- src/limits.py:3 (src/limits.py:2)");
    expect(await digest("s")).toBeNull();
    repo.write({ "src/limits.py": "", "new.sh": "A=1 # keep in sync with web/limits.ts\n" });
    await repo.ok("index");
    expect(await digest("t")).toEndWith("comment:\n- new.sh:1 (new.sh:1)");
    repo.write({ "rag-rat.toml": "[hook]\nsync_comments = false\n" });
    expect(await digest("u")).toBeNull();
  });

  test("is in a review until its other end changes too", async () => {
    await using repo = await indexedRepo(LIMITS);
    expect((await repo.json("review")).ties).toEqual([]);
    repo.commit();
    repo.write({ "src/limits.py": LIMITS["src/limits.py"].replace("10", "20") });
    expect(await repo.ok("review")).toContain("- web/limits.ts (src/limits.py:1), tied to src/limits.py:2\n");
    repo.write({ "src/limits.py": "RETRIES = 3\n" });
    expect((await repo.json("review")).ties).toMatchObject([{ path: "web/limits.ts", comment: { line: null } }]);
    repo.write({ "web/limits.ts": "export {};\n" });
    expect((await repo.json("review")).ties).toEqual([]);
  });
});
