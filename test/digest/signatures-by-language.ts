// For each language: a function `fee`, a file that calls it on the line marked `HERE`, and what each edit of its head says.

const [GAINS, LOSES, TYPE, RESULT] = [
  "gains a required parameter",
  "loses a parameter",
  "changes a parameter's type",
  "changes its result type",
];

/** The old text, the new text, and the reason. Without one the edit says nothing. */
type Edit = [string, string, string?];

export const SIGNATURES: Record<string, { files: Record<string, string>; edits: Edit[] }> = {
  typescript: {
    files: {
      "ts/fee.ts":
        "export function fee(cents: number, how: { up: boolean }, floor = 0): number {\n  return cents * 2;\n}\n",
      "ts/bill.ts": 'import { fee } from "./fee";\nexport const bill = () => fee(1, { up: true }); // HERE\n',
    },
    edits: [
      ["(cents", "(rate: Map<string, number>, cents", GAINS],
      ["cents: number", "cents: bigint", TYPE],
      ["up: boolean", "up: boolean; by: number", TYPE],
      ["floor = 0", "floor: number", "makes a parameter required"],
      ["cents: number, how: { up: boolean }", "how: { up: boolean }, cents: number", "reorders its parameters"],
      ["export function", "export async function", "becomes async"],
      ["export function", "function", "is hidden from other files"],
      ["): number", "): number | null", RESULT],
      ["floor = 0", "floor = 0, then?: (a: number, b: number) => void, ...rest: string[]"],
      ["up: boolean", "\n    up: boolean;\n    by?: number;\n "],
      ["cents: number", "/* whole, always */ amount: number | string"],
      [", floor = 0", ""],
      ["(cents", `<${Array.from({ length: 50 }, (_, n) => `Key${n} extends string`)}>(rate: Key0, cents`, GAINS],
      [
        "function fee(cents: number, how: { up: boolean }, floor = 0): number",
        "const fee = (cents: number, how: { up: boolean }) =>",
      ],
    ],
  },
  javascript: {
    files: {
      "js/fee.js": "export const fee = cents => cents * 2;\n",
      "js/bill.js": 'import { fee } from "./fee.js";\nconsole.log(fee(1)); // HERE\n',
    },
    edits: [
      ["cents =>", "(cents, { rate }) =>", GAINS],
      ["cents =>", "(cents, { rate = 2 } = {}) =>"],
      ["cents => cents * 2", "memoize(double)"],
    ],
  },
  python: {
    files: {
      "py/fees.py": "def fee(cents, rate: Optional[int] = None):\n    return cents * 2\n",
      "py/bill.py": "from fees import fee\n\ndef bill():\n    return fee('1', rate=2)  # HERE\n",
    },
    edits: [
      ["None)", "None, *, floor)", GAINS],
      [", rate: Optional[int] = None", "", LOSES],
      ["rate:", "share:", "renames a parameter"],
      ["def", "async def", "becomes async"],
      ["(cents", "(*, cents", "takes a parameter only by name"],
      ["(cents,", "(amount: int,"],
      ["cents, rate", "cents, *, rate"],
      [", rate: Optional[int] = None", ", **options"],
      ["Optional[int] = None)", '"int | None" = 3,  # why\n    floor=0,\n) -> int'],
    ],
  },
  go: {
    files: {
      "go/fee.go": "package shop\n\nfunc fee(cents, rate int) int {\n\treturn cents * 2\n}\n",
      "go/bill.go": "package shop\n\nfunc bill() int {\n\treturn fee(1, 2) // HERE\n}\n",
    },
    edits: [
      ["(cents", "(ctx context.Context, cents", GAINS],
      ["cents, rate", "cents", LOSES],
      ["rate int", "rate int64", TYPE],
      ["cents, rate int", "cents int, rates ...int"],
      ["cents, rate int", "cents int, rate ...Rate", TYPE],
      [") int", ") (int, error)", RESULT],
      ["cents, rate int) int", "\n\tcents int,\n\t_ int,\n\toptions ...Option,\n) (due int)"],
    ],
  },
  rust: {
    files: {
      "rs/src/fees.rs": "pub fn fee(cents: &Cents, rate: u8) -> u32 {\n    cents.0 * 2\n}\n",
      "rs/src/lib.rs": "mod fees;\nfn bill(c: &Cents) -> u32 {\n    fees::fee(c, 2) // HERE\n}\n",
      "rs/Cargo.toml": '[package]\nname = "shop"\n',
    },
    edits: [
      ["u8", "u8, by: HashMap<u8, u8>", GAINS],
      ["&Cents", "&mut Cents", TYPE],
      ["u32", "Result<u32, Error>", RESULT],
      ["(cents: &Cents, rate: u8)", "<'a>(cents: &'a money::Cents, mut _rate: u8,)"],
    ],
  },
  java: {
    files: {
      "java/Fees.java": "class Fees {\n  static int fee(int cents) {\n    return cents * 2;\n  }\n}\n",
      "java/Bill.java": "class Bill {\n  int bill() {\n    return Fees.fee(1); // HERE\n  }\n}\n",
    },
    edits: [
      ["int cents", "int cents, Map<String, Integer> rates", GAINS],
      ["int fee", "long fee", RESULT],
      ["cents) {", "cents) throws IOException {", "becomes throwing"],
      [
        "static int fee(int cents",
        "@Deprecated\n  public static int fee(@Min(value = 1) final int amount, String... notes",
      ],
      ["fee(int cents) {", "fee(int cents) {\n    return fee(cents, 2);\n  }\n  static int fee(int cents, int rate) {"],
    ],
  },
  kotlin: {
    files: {
      "kt/Fees.kt": "package kt\n\nfun fee(cents: Int): Int {\n  return cents * 2\n}\n",
      "kt/Bill.kt": "package kt\n\nfun bill() = fee(cents = 1) // HERE\n",
    },
    edits: [
      ["cents: Int", "cents: Int, rate: (Int, Int) -> Int", GAINS],
      ["cents: Int", "amount: Int", "renames a parameter"],
      ["fun", "suspend fun", "becomes suspending"],
      ["cents: Int", "cents: Int?, rate: Int = 2, vararg notes: String"],
    ],
  },
  csharp: {
    files: {
      "cs/Fees.cs": "class Fees\n{\n  public static int fee(int cents)\n  {\n    return cents * 2;\n  }\n}\n",
      "cs/Bill.cs": "class Bill\n{\n  int Due() => Fees.fee(1); // HERE\n}\n",
    },
    edits: [
      ["int cents", "int cents, out int rest", GAINS],
      ["int cents", "ref int cents", TYPE],
      ["public", "private", "is hidden from other files"],
      ["int cents", "[Positive] int? amount, int rate = 2, params string[] notes"],
    ],
  },
  swift: {
    files: {
      "swift/Fees.swift": "func fee(of cents: Int) -> Int {\n  return cents * 2\n}\n",
      "swift/Bill.swift": "func bill() -> Int {\n  return fee(of: 1) // HERE\n}\n",
    },
    edits: [
      ["cents: Int", "cents: Int, at rate: Int", GAINS],
      ["of cents", "on cents", "changes its parameters"],
      [") ->", ") throws ->", "becomes throwing"],
      ["of cents: Int", "rate: Int = 2, of amount: Int"],
    ],
  },
  c: {
    files: {
      "c/fee.c": '#include "fee.h"\nint fee(char *name)\n{\n\treturn *name * 2;\n}\n',
      "c/bill.c": '#include "fee.h"\nint bill(void)\n{\n\treturn fee("a"); /* HERE */\n}\n',
      "c/fee.h": "int fee(char *name);\n",
    },
    edits: [
      ["*name)", "*name, int (*rate)(int, int))", GAINS],
      ["char *name", "void", LOSES],
      ["char *name", "char **name", TYPE],
      ["int fee(char *name", "inline int\nfee(const char* label"],
    ],
  },
  cpp: {
    files: {
      "cpp/till.hpp": "struct Till {\n  int fee(int cents) {\n    return cents * 2;\n  }\n};\n",
      "cpp/bill.cpp": '#include "till.hpp"\nint due(Till till) {\n  return till.fee(1); // HERE\n}\n',
    },
    edits: [
      ["int cents", "int cents, std::map<int, int> &rates", GAINS],
      ["int cents)", "int cents, std::string note = {}) const"],
    ],
  },
  ruby: {
    files: {
      "rb/fees.rb": "class Fees\n  def self.fee(cents, rate: 2)\n    cents * 2\n  end\nend\n",
      "rb/bill.rb": "def bill\n  Fees.fee(1, rate: 3) # HERE\nend\n",
    },
    edits: [
      ["rate: 2", "rate: 2, floor:", GAINS],
      [", rate: 2", "", LOSES],
      ["(cents, rate: 2)", " amount, by = 1, floor: 0, rate: 2, &block"],
    ],
  },
  php: {
    files: {
      "php/fee.php": "<?php\nfunction fee(int $cents): int\n{\n    return $cents * 2;\n}\n",
      "php/bill.php": "<?php\nfunction bill() {\n    return fee(1); // HERE\n}\n",
    },
    edits: [
      ["int $cents", "int $cents, &$rest", GAINS],
      ["int $cents", "string $cents", TYPE],
      ["int $cents", "?int $amount, array $rates = [1, 2], ...$notes"],
    ],
  },
};
