// Most tests start processes, which a busy machine slows down a lot. Bun resets the timeout for each file and has no
// setting for it, so each file gets the call that raises it, on its first line so that no line number changes.
const RAISE_TIMEOUT = 'import { setDefaultTimeout as raiseTimeout } from "bun:test"; raiseTimeout(60_000);';

Bun.plugin({
  name: "long timeout",
  setup(build) {
    build.onLoad({ filter: /\.test\.ts$/ }, async ({ path }) => ({
      contents: RAISE_TIMEOUT + (await Bun.file(path).text()),
      loader: "ts",
    }));
  },
});
