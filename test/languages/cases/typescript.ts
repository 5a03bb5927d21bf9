import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.ts",
    source: `
      /** 🛒 */ export const LIMIT: number = 10, { a, b: renamed } = load();
      let count = 0;
      export function parse(text: string): Cart;
      export function parse(text: Buffer): Cart;
      export function parse(
        text: unknown, // either
      ): Cart {
        const local = 1;
        function step() {}
      }
      export const double = async <T>(n: T): Promise<T> => n;
      export abstract class Cart<T> extends Base implements Priced {
        #items: T[] = [];
        onChange = () => {};
        constructor(private readonly tax: Tax, plain: number) {}
        @Memo()
        total(discount?: Discount): Cents { return 0; }
        abstract clear(): void;
      }
      interface Priced { currency: string; total(): Cents }
      type Cents = number;
      type Options = { round(): void };
      enum Color { Red, Green = 2 }
      namespace Tax { export function vat() {} }
      const api = { url: "/", get() {}, put: () => {} };`,
    expected: [
      "constant LIMIT: LIMIT: number = 10",
      "constant a: a, b: renamed } = load()",
      "constant renamed: renamed } = load()",
      "variable count: count = 0",
      "function parse: parse(text: unknown): Cart",
      "function parse.step: step()",
      "function double: double = async <T>(n: T): Promise<T>",
      "class Cart: Cart<T> extends Base implements Priced",
      "field Cart.#items: #items: T[] = []",
      "method Cart.onChange: onChange = ()",
      "method Cart.constructor: constructor(private readonly tax: Tax, plain: number)",
      "field Cart.tax: tax: Tax",
      "method Cart.total: total(discount?: Discount): Cents",
      "method Cart.clear: clear(): void",
      "interface Priced: Priced",
      "field Priced.currency: currency: string",
      "method Priced.total: total(): Cents",
      "type Cents: Cents = number",
      "type Options: Options",
      "method Options.round: round(): void",
      "enum Color: Color",
      "constant Color.Red: Red",
      "constant Color.Green: Green = 2",
      "module Tax: Tax",
      "function Tax.vat: vat()",
      'constant api: api = { url: "/", get() {}, put: () => {} }',
      "method api.get: get()",
      "method api.put: put: ()",
    ],
  },
  searches: {
    "export (async )?function loadCart": "loadCart",
    "const loadCart =": "loadCart",
    "class Cart extends": "Cart",
    "interface Priced": "Priced",
    "type Cents =": "Cents",
  },
  broken: {
    path: "broken.ts",
    source: "function before() {}\nconst x = (1 + ;\nclass After { run() {} }",
    expected: ["before", "After", "After.run"],
  },
  calls: {
    "renamed, default and namespace imports, through barrels": {
      "tax/vat.ts": "export function «vat:»vat() {}\nexport default function «duty:»duty() {}\nfunction hidden() {}",
      "tax/index.ts":
        "export * from './vat.js';\nexport { default as customs } from './vat';\nexport * as all from './vat';",
      "bill.ts": `
        import duty, { vat as levy } from './tax/vat';
        import * as tax from './tax';
        «vat»levy();
        «duty»duty();
        tax.«vat»vat();
        tax.«duty»customs();
        tax.all.«vat»vat();
        tax.«?»hidden();`,
    },
    "a barrel of many modules": {
      "lib/index.ts": [..."abcdefghi"].map((name) => `export * from './${name}';\n`).join(""),
      "lib/a.ts": "export function «add:»add() {}\nfunction sum() {}",
      "lib/b.ts": "export * from '../deep';",
      "lib/c.ts": "export function unused() {}",
      "deep.ts": "export function «sum:»sum() {}",
      "use.ts": "import { add, sum } from './lib';\n«add»add();\n«sum»sum();",
    },
    "nothing for a local, a parameter or a package": {
      "lib.ts": "export function «run:»run() {}\nexport class Store { get() {} }",
      "use.ts": `
        import { run } from './lib';
        import { get } from 'lodash';
        import * as fs from 'node:fs';
        function a(run: () => void) { run(); }
        function b({ run }) { run(); }
        function c() { { const run = pick(); run(); } «run»run(); }
        function d(map: Map<string, number>, anything) { get(); fs.get(); map.get(''); anything.«?»get(); }`,
    },
    "this and super through inheritance": {
      "base.ts": `
        export interface «job:»Job { «job.run:»run(): void }
        export class «base:»«extends job»Base implements Job {
          «run:»«overrides job.run»run() {}
          «stop:»stop(): this { return this; }
          static «make:»make() { return new this(); }
        }`,
      "child.ts": `
        import { Base } from './base';
        class «child:»«extends base»Child extends Base {
          constructor() { «base»super(); }
          «own:»«overrides run»run() {
            super.«run»run();
            [1].forEach(() => this.«stop»stop().«own»run());
            setTimeout(function () { this.«?»stop(); });
          }
        }
        new «child»Child();
        Child.«make»make();`,
    },
    "declared, constructed and returned types": {
      "cart.ts": `
        export class «cart:»Cart { «total:»total() {} }
        export class Box<T> { constructor(public item: T) {} «open:»open(): T { return this.item; } }
        export async function «load:»load(): Promise<Cart | undefined> {}
        export const «fresh:»fresh = () => new «cart»Cart();
        export function «each:»each(visit: (cart: Cart) => void) {}`,
      "use.ts": `
        import { Box, Cart, each, fresh, load } from './cart';
        class Till {
          private spare = new «cart»Cart();
          constructor(private cart: Cart) {}
          async ring<C extends Cart>(carts: Cart[], box: Box<Cart>, bounded: C, raw: unknown) {
            this.cart.«total»total();
            const { spare } = this;
            spare.«total»total();
            (await «load»load())?.«total»total();
            «fresh»fresh().«total»total();
            for (const cart of carts) cart.«total»total();
            carts.filter(Boolean).map((cart) => cart.«total»total());
            box.«open»open().«total»total();
            bounded.«total»total();
            (raw as { inner: Cart }).inner.«total»total();
            (raw as Cart).«total»total();
            «each»each((cart) => cart.«total»total());
          }
        }`,
    },
    "a union only when its members agree": {
      "shapes.ts": `
        class Shape { «name:»name() {} }
        class Dot extends Shape { «dot:»area() {} }
        class Disc extends Shape { area() {} }
        function show(shape: Dot | Disc) { shape.«name»name(); shape.«?»area(); }
        function tell(shape: Dot | Disc) {
          if (shape instanceof Dot && ready) shape.«dot»area();
          else shape.«?»area();
        }`,
    },
    "a type and a value of one name, and overloads": {
      "a.ts": `
        export interface Id { «show:»show(): string }
        export const «id:»Id = (text: string): Id => make(text);
        export function pick(a: string): Id;
        export function «pick:»pick(a: any): any {}`,
      "b.ts": "import { Id, pick } from './a';\n«id»Id('').«show»show();\n«pick»pick('').«show»show();",
    },
    "static members, typed objects and generic wrappers": {
      "clock.ts": `
        interface Timer { «start:»start(): void }
        const timer: Timer = { start() {} };
        class «clock:»Clock {
          static «static:»now() {}
          «now:»now() {}
          «keep:»keep<T>(thing: T): T { return thing; }
          spare = this.«keep»keep(new «clock»Clock());
          tick() {
            Clock.«static»now();
            if (!this.spare!.«now»now()) timer.«start»start();
          }
        }`,
    },
    "past syntax that the grammar does not know": {
      "types.ts": "export type * from './dual'",
      "dual.ts": `
        export const «dual:»dual: {
          <A>(a: A): Box<A>
          /** Again. */
          <A, B>(a: A, b: B): Box<B>
          // And again.
          <const C>(): Box<C>
          <
            D,
          >(): Box<D>
        } = function () {}
        export interface Box<in out A, out B = never> { «open:»open(): A }`,
      "use.ts":
        "import { dual } from './dual'\nimport { Box } from './types'\nconst f = (box: Box<1>) => «dual»dual(box.«open»open())",
    },
    "decorators and JSX elements": {
      "ui.tsx": "export const «button:»Button = () => <button />;\nexport function «log:»log() {}\nfunction div() {}",
      "page.tsx": `
        import * as ui from './ui';
        import { Button, log } from './ui';
        @«log»log
        class Page {
          @«log»log()
          render() { return <div><«button»Button></Button>
            <ui.«button»Button /></div>; }
        }`,
    },
    "tsconfig paths and workspace packages": {
      "tsconfig.base.json":
        '{ /* shared */ "compilerOptions": { "baseUrl": ".", "paths": { "@app/*": ["app/src/*"], } } }',
      "app/tsconfig.json": '{ "extends": "../tsconfig.base" }',
      "app/package.json": '{ "imports": { "#db": "./src/db.ts" } }',
      "app/src/db.ts": "export function «query:»query() {}",
      "kit/package.json":
        '{ "name": "@shop/kit", "exports": { ".": { "import": "./dist/index.js" }, "./*": "./dist/parts/*.js" } }',
      "kit/src/index.ts": "export function «boot:»boot() {}",
      "kit/src/parts/tax.ts": "export function «vat:»vat() {}",
      "broken/package.json": "{ nonsense",
      "log/package.json": '{ "name": "log", "exports": { "types": "./types/index.d.ts", "default": "./main.js" } }',
      "log/types/index.d.ts": "export function warn(): void;",
      "log/main.js": "export function «warn:»warn() {}",
      "app/src/start.ts": "import { warn } from 'log';\n«warn»warn();",
      "app/src/main.ts": `
        import { query } from '@app/db';
        import { query as ask } from '#db';
        import { boot } from '@shop/kit';
        import { vat } from '@shop/kit/tax';
        «query»query();
        «query»ask();
        «boot»boot();
        «vat»vat();`,
    },
    "definitions that refer to each other in a circle": {
      "a.ts":
        "export * from './b';\nexport { x } from './b';\nexport class A extends B { go() { this.«?»y(); } }\nclass B extends A {}",
      "b.ts":
        "export * from './a';\nimport { x, y as z } from './a';\nexport { x };\nfunction y() {}\nconst p = q, q = p;\np.«?»y();",
    },
  },
};
