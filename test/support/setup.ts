import { setDefaultTimeout } from "bun:test";

// Most tests start processes, which a busy machine slows down a lot.
setDefaultTimeout(60_000);
