import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.js",
    source: `
      const fs = require("fs");
      var count = 0;
      function Cart(items) {}
      Cart.prototype.total = function (discount) {};
      Object.defineProperty(Cart.prototype, "size", { value: 0 });
      exports.load = async (id) => {};
      class Till {
        static open = true;
        constructor() { this.drawer = []; }
        *ring() { this.drawer = null; }
      }`,
    expected: [
      "variable count: count = 0",
      "function Cart: Cart(items)",
      "method Cart.total: total = function (discount)",
      'field Cart.size: "size", { value: 0 })',
      "function load: load = async (id)",
      "class Till: Till",
      "field Till.open: open = true",
      "method Till.constructor: constructor()",
      "field Till.drawer: drawer = []",
      "method Till.ring: ring()",
    ],
  },
  searches: { "function loadCart\\(": "loadCart", "class Cart ": "Cart", "var loadCart": "loadCart" },
  broken: {
    path: "broken.js",
    source: "function before() {}\nif (x {\n}\nfunction after() {}",
    expected: ["before", "after"],
  },
  calls: {
    CommonJS: {
      "tax.js": "function «vat:»vat() {}\nmodule.exports = { vat, «duty:»duty() {} };",
      "log.js": "module.exports = function «log:»log() {};",
      "db/index.js": "exports.«query:»query = function () {};",
      "cart.js": "class «cart:»Cart { «total:»total() {} }\nmodule.exports = Cart;",
      "main.js": `
        const { vat, duty: customs } = require('./tax');
        const log = require('./log');
        const Cart = require('./cart');
        «vat»vat();
        «duty»customs();
        «log»log();
        new «cart»Cart().«total»total();
        function later() { const query = require('./db').query; «query»query(); }`,
      "modern.mjs": "import log from './log.js';\n«log»log();",
    },
    "exports that are assigned in chains, or use each other": {
      "state.js":
        "const «state:»State = module.exports = exports = function State() {};\nState.prototype = { «reset:»reset() {} };",
      "utils.js": `
        exports.array = {};
        exports.array.«unique:»unique = function () {};
        exports.«merge:»merge = function () { exports.array.«unique»unique(); };
        module.exports.«merge»merge();`,
      "page.js": "export default { methods: { «save:»save() {}, submit() { this.«save»save(); } } };",
      "handler.js": "export «handler:»default async () => {};",
      "main.js": `
        import handle from './handler';
        const State = require('./state');
        new «state»State().«reset»reset();
        «handler»handle();`,
    },
    "the globals of scripts": {
      "core.js": "function «quick:»quickElement() {}\nfunction init() {}",
      "calendar.js": "function init() {}",
      "module.js": "export {};\nfunction hidden() {}",
      "page.js": "«quick»quickElement();\n«?»init();\nhidden();",
    },
    "prototypes, objects and assigned fields": {
      "shop.js": `
        function «cart:»Cart() {}
        Cart.prototype.«sum:»sum = function () {};
        Cart.prototype.«total:»total = function () { return this.«sum»sum(); };
        const api = { «get:»get() {}, put() { this.«get»get(); } };
        class Till {
          constructor() { this.cart = new «cart»Cart(); }
          ring() { this.cart.«total»total(); api.«get»get(); }
        }`,
    },
  },
};
