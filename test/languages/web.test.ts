// Components, stores, and imports as projects write them. See check.ts for the marks.
import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { checkCalls } from "./check";
import { extractAll, factsOf, resolveAll, type Texts } from "./project";

/** Each use as `line name`, with a `?` if it is only a possible one. */
async function usesIn(path: string, texts: Texts) {
  const { uses } = resolveAll(texts, await extractAll(texts)).get(path);
  return [...new Set(uses.map(({ line, name, target }) => `${line} ${name}${target ? "" : "?"}`))].sort();
}

const UNITS = "export function «km:»km() {}\nexport function «mph:»mph() {}\n";
const importing = (specifier: string) => `import { km } from "${specifier}";\n«km»km();\n`;

describe("components", () => {
  test.each(
    Object.entries({
      "A.vue": `<template>
  <p :title="«km»km(a > 1)" @click="«run»run(); n++">Don't mph() {{ \`\${«mph»mph()}\` }}</p>
  <!-- {{ km() }} -->
  <i v-for="(row, n) in rows">{{ n.«?»km() }}</i>
</template>
<script lang="ts">import { km } from "./units"</script>
<script setup lang="ts" generic="T extends Row<A>">
import { mph } from "./units"
function «run:»run(a: T) { «km»km() }
«run»run()
</script>
<style>p { width: km(2) }</style>`,
      "A.svelte": `<script module>import { km } from "./units";</script>
<script type="application/ld+json">{ "a": km() }</script>
<script>import { mph } from "./units"; const «go:»go = () => «km»km();</script>
{#if «km»km({ mph: "}" })}<p class="a {«mph»mph("x")} b" onclick={() => «go»go()}>It's km()</p>{/if}
{#each rows as row}{row.«?»go()}{/each}`,
      "A.astro": `---
import { km, mph } from "./units";
const rows: Row[] = «km»km();
---
<ul>{rows.map((row) => <li title={«mph»mph(row)}>It's km() <br> {«km»km()}</li>)}{«mph»mph()}</ul>
<script>import { km as far } from "./units"; «km»far();</script>`,
    }),
  )("%s: the calls of its scripts and its markup", (path, text) => checkCalls({ "units.ts": UNITS, [path]: text }));

  test("Vue's options are the members of `this`, and the names of its template", () =>
    checkCalls({
      "A.vue": `<template><b @click="«save»save(1)" /></template>
<script>
export default {
  mounted() { this.«save»save(); },
  computed: { label() { return this.«save»save(); } },
  methods: { «save:»save() { return <b />; } },
};
</script>`,
      "B.vue": `<script lang="ts">
import { defineComponent } from "vue";
export default defineComponent({ created() { this.«load»load(); }, methods: { «load:»load() {} } });
</script>
<template>{{ «load»load() }}</template>`,
    }));

  test("handlers, tags and directives are uses; text, styles and the markup's own names are none", async () => {
    const script =
      "<script setup>\nfunction open() {}\nfunction RowCard() {}\nfunction vFocus() {}\nfunction row() {}\n</script>";
    const vue = `${script}
<template><row-card @click="open" />
<RowCard v-focus class="open" :class="{ open: 1 }">open</RowCard>
<b v-for="row in rows" :open>{{ row }}</b>
<b @click="$emit('open')" /></template>
<style>.open {}</style>`;
    expect(await usesIn("A.vue", { "A.vue": vue })).toEqual([
      "10 open?",
      "7 RowCard",
      "7 open",
      "8 RowCard",
      "8 vFocus",
      "9 open",
      "9 row?",
    ]);
    const svelte = `${script}\n<RowCard use:open />\n<RowCard {open} />`;
    expect(await usesIn("A.svelte", { "A.svelte": svelte })).toEqual(["7 RowCard", "7 open", "8 RowCard", "8 open"]);
    const pug = `${script}\n<template lang="pug">\nb(@click="open")\n</template>`;
    expect(await usesIn("A.vue", { "A.vue": pug })).toEqual(["8 open?"]);
  });

  test("half-written markup leaves the script whole", async () => {
    const text = "<template><p <b>{{ total( </template>\r\n<script>\r\nfunction total() {}\r\n</script>";
    expect((await factsOf("A.vue", text)).definitions).toMatchObject([{ name: "total", line: 3 }]);
  });

  test("any markup is read to its end, and the script above it is found", async () => {
    const piece = fc.constantFrom(
      ..."< </ > /> <a <br { } {{ }} \" ' ` ${ = :a= v-b use:c x.y( <!-- /* \\ \n".split(" "),
      " ",
    );
    const heads = { vue: "<script>function f() {}</script>", astro: "---\nfunction f() {}\n---\n" };
    const formats = fc.constantFrom(...Object.entries({ ...heads, svelte: heads.vue }));
    const property = fc.asyncProperty(
      formats,
      fc.array(piece, { maxLength: 25, size: "max" }),
      async ([extension, head], pieces) => {
        expect((await factsOf(`A.${extension}`, head + pieces.join(""))).definitions).toMatchObject([{ name: "f" }]);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 400 });
  });
});

describe("stores and lazy imports", () => {
  test("Pinia's actions, in both forms", () =>
    checkCalls({
      "stores.ts": `import { defineStore } from "pinia";
export const «cart:»useCart = defineStore("cart", { actions: { «add:»add() {}, fill() { this.«add»add(); } } });
export const «user:»useUser = defineStore("user", () => {
  function «leave:»leave() {}
  return { leave };
});`,
      "A.vue": `<script setup>
import { useCart, useUser } from "./stores";
const cart = «cart»useCart();
const { leave } = «user»useUser();
«leave»leave();
</script>
<template><b @click="cart.«add»add()" /></template>`,
    }));

  test("Zustand's and Redux's, and not what a selector picks", () =>
    checkCalls({
      "store.ts": `import { create } from "zustand";
import { createSlice } from "@reduxjs/toolkit";
export const «bag:»useBag = create<Bag>()(persist((set) => ({ «clear:»clear: () => set({}) }), { name: "bag" }));
export const slice = createSlice({ name: "n", reducers: { «bump:»bump(state) {} } });`,
      "a.ts": `import { slice, useBag } from "./store";
useBag.getState().«clear»clear();
«bag»useBag((state) => state.items).«?»clear();
«bag»useBag((state) => state.«clear»clear());
slice.actions.«bump»bump();`,
    }));

  test("a slice of Zustand's and a store of Svelte's, which a function of the project makes", () =>
    checkCalls({
      "fish.ts": `export const «fish:»fishSlice = (set: Set, get) => ({ «feed:»feed: () => set({}) });
«fish»fishSlice(a, b).«feed»feed();`,
      "cart.js": `function «make:»makeCart() {
  const { subscribe, update } = writable([]);
  function «drop:»drop() {}
  return { subscribe, drop, «add:»add: (item) => update(item), clear() { «drop»drop(); } };
}
export const cart = «make»makeCart();`,
      "A.svelte": `<script>import { cart } from "./cart";</script>
<b on:click={() => cart.«add»add(1)}>{cart.«drop»drop()}</b>`,
    }));

  test("a project's own `create` is an ordinary function, and a composable hands out its functions", () =>
    checkCalls({
      "a.ts": `class Box { «open:»open() {} }
function «create:»create(options): Box {}
const box = «create»create({ open() {} });
box.«open»open();
function «clock:»useClock() { function «stop:»stop() {} return { stop }; }
function f() { const { stop } = «clock»useClock(); «stop»stop(); }`,
    }));

  test("a module that is loaded later", async () => {
    const pane = "export default function Pane() {}\nexport function warm() {}";
    const app = `const A = lazy(() => import("./pane"));
const routes = [{ component: async () => { return await import("./pane"); } }];
const B = lazy(() => import("./pane").then((loaded) => ({ default: loaded.warm })));
const C = lazy(() => retry(import(\`./pane\`)));
const D = lazy(() => import("./pane").catch(report));
async function show() { const { default: Shown } = await import("./pane"); }
const E = lazy(() => import("./pane").then((loaded) => loaded.default));
import("./pane");`;
    expect(await usesIn("app.ts", { "pane.ts": pane, "app.ts": app })).toEqual([
      "1 Pane",
      "2 Pane",
      "3 warm",
      "4 Pane",
      "5 Pane",
      "6 Pane",
      "7 Pane",
    ]);
  });

  test("a default export behind `memo`, and a frozen object", () =>
    checkCalls({
      "card.jsx": "function «card:»Card() {}\nexport default memo(Card);",
      "row.jsx": "export default React.forwardRef(function «row:»Row() {});",
      "api.js": "export default Object.freeze({ «list:»list() {} });",
      "app.jsx": `import Tile from "./card"; import Line from "./row"; import api from "./api";
const page = <«card»Tile rows={api.«list»list()}><«row»Line /></Tile>;`,
    }));
});

describe("aliases", () => {
  test.each([
    [
      "vite.config.ts",
      `export default { resolve: { alias: { a: b(1, 2), "@u": fileURLToPath(new URL("./src/lib", import.meta.url)) } } }`,
      "@u/units",
    ],
    [
      "vite.config.js",
      `const top = resolve(__dirname, "src");\nexport default { alias: [{ find: /^~\\//, replacement: \`\${top}/\` }] }`,
      "~/lib/units",
    ],
    [
      "build/webpack.base.conf.js",
      `module.exports = { alias: {\n// units$: "old",\nunits$: path.join(__dirname, "../src/lib/units.js") } }`,
      "units",
    ],
    [
      "vue.config.js",
      `module.exports = { chainWebpack: (c) => c.resolve.alias.set("_u", resolve("src/lib")) }`,
      "_u/units",
    ],
    ["vue.config.js", "module.exports = {}", "@/lib/units"],
    ["svelte.config.js", `export default { kit: { alias: { "$u/*": "src/lib/*" } } }`, "$u/units"],
    ["package.json", "{}", "$lib/units.js"],
    ["nuxt.config.ts", `export default defineNuxtConfig({ srcDir: "src" })`, "~/lib/units"],
    ["jest.config.js", `module.exports = { moduleNameMapper: { "^@u/(.*)$": "<rootDir>/src/lib/$1" } }`, "@u/units"],
    ["webpack.config.js", `module.exports = { resolve: { modules: [resolve("src"), "node_modules"] } }`, "lib/units"],
    [".babelrc", `{ "plugins": [["module-resolver", { "root": ["./src"] }]] }`, "lib/units"],
    [".babelrc.js", String.raw`module.exports = { alias: { "^@u/(.+)": "./src/lib/\\1" } }`, "@u/units"],
    ["vite.config.js", "export default {}", "/src/lib/units.js"],
    ["tsconfig.json", `{ "compilerOptions": { "paths": { "@u/*": ["\${configDir}/src/lib/*"] } } }`, "@u/units"],
    ["deno.json", `{ "imports": { "u/": "./src/lib/" } }`, "u/units.js"],
    ["index.html", `<p>It's</p><script type="importmap">{ "imports": { "u": "/src/lib/units.js" } }</script>`, "u"],
  ])("%s %#", (config, text, specifier) =>
    checkCalls({
      [`web/${config}`]: text,
      "web/src/lib/units.js": UNITS,
      "web/src/pages/a.js": importing(specifier),
    }),
  );

  test("an alias that cannot be read leaves a possible use", async () => {
    const texts = {
      "vite.config.js": "const a = b, b = a;\nexport default { alias: { ...shared, '@u': a } }",
      "lib/units.js": "export function km() {}",
      "a.js": 'import { km } from "@u/units";\nkm();',
    };
    expect(await usesIn("a.js", texts)).toEqual(["2 km?"]);
  });

  test("each config that another refers to has its own paths", () =>
    checkCalls({
      "tsconfig.json": `{ "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.web.json" }] }`,
      "tsconfig.node.json": `{ "compilerOptions": { "paths": { "@main/*": ["./main/*"] } } }`,
      "tsconfig.web.json": `{ "compilerOptions": { "paths": { "@web/*": ["./web/*"] } } }`,
      "web/units.ts": UNITS,
      "web/a.ts": importing("@web/units"),
    }));

  test("a call may reach the file of any condition", () =>
    checkCalls({
      "package.json": JSON.stringify({
        imports: {
          "#split": { browser: "./web.js", default: "./units.js" },
          "#mode": { import: { development: "./web.js", default: "./units.js" } },
          "#one": { node: "./units.js", default: "./units.js" },
        },
      }),
      "units.js": UNITS,
      "web.js": "export function km() {}",
      "a.js": importing("#one"),
      "b.js": 'import { km } from "#split";\n«?»km();',
      "c.js": 'import { km } from "#mode";\n«?»km();',
    }));

  test("Nuxt imports composables unasked, and the server's utilities only there", () =>
    checkCalls({
      "nuxt.config.ts": `export default defineNuxtConfig({ imports: { dirs: ["helpers/**"] } })`,
      "app/composables/units.ts": UNITS,
      "app/composables/use-tide.ts": "export «tide:»default () => {};",
      "app/helpers/deep/a.ts": "export function «deep:»deep() {}",
      "server/utils/a.ts": "export function «serve:»serve() {}",
      "app/lib/a.ts": "export function unlisted() {}",
      "app/pages/a.vue":
        "<script setup>«tide»useTide(); «deep»deep(); serve(); unlisted()</script>\n<template>{{ «km»km() }}</template>",
      "server/api/a.ts": "export default [«serve»serve(), km()];",
    }));

  test("Node's own modules are not their namesakes under `baseUrl`", () =>
    checkCalls({
      "tsconfig.json": `{ "compilerOptions": { "baseUrl": "." } }`,
      "path.ts": "export function join() {}",
      "a.ts": 'import { join } from "path";\njoin();',
    }));
});

describe("Python's search path", () => {
  test.each([
    `sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), os.pardir, "lib", "x"))`,
    `ROOT = Path(__file__).resolve().parent.parent\nif True:\n    sys.path.insert(0, str(ROOT / "lib/x"))`,
    `sys.path[:0] = [os.path.dirname(__file__) + "/../lib/x"]`,
    `sys.path += ["../lib/x"]`,
    `site.addsitedir("lib/x")`,
  ])("%s", (line) =>
    checkCalls({
      "lib/x/tides.py": "def «high:»high(): pass",
      "lib/y/tides.py": "def high(): pass",
      "jobs/a.py": `${line}\nfrom tides import high\n«high»high()`,
    }),
  );

  test("as pytest is told it", () =>
    checkCalls({
      "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = [\n  "lib/x",\n]',
      "lib/x/tides.py": "def «high:»high(): pass",
      "tests/test_a.py": "import tides\ntides.«high»high()",
    }));

  test("a namesake of a standard module gets no edge", () =>
    checkCalls({
      "app/__init__.py": "",
      "app/util/queue.py": "import queue\ndef «put:»put(): queue.put()",
      "app/util/a.py": "import queue\nfrom . import queue as own\nqueue.put()\nown.«put»put()",
      "vendor/email/__init__.py": "def send(): pass",
      "b.py": "import email\nemail.send()",
      "scripts/random.py": "def choice(): pass",
      "scripts/run.py": "from random import choice\n«?»choice()",
    }));
});
