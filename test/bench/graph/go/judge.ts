// Asks go/types what each call names, in the files that build for linux/amd64 without cgo.
import { join } from "node:path";
import { runGo } from "../../go";
import type { Judgement } from "../site";

export const judge = (root: string): Promise<Judgement> => runGo(join(import.meta.dir, "calls.go"), [root]);
