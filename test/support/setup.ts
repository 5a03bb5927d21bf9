import { setDefaultTimeout } from "bun:test";

// Most tests start processes, which a busy machine slows down a lot. This only reaches the first file of a run, so
// `bun run test` also passes --timeout.
setDefaultTimeout(60_000);
