import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "Cart.php",
    source: `<p>🛒</p><?php
      namespace Shop;
      const LIMIT = 10;
      interface Priced { public function total(): int; }
      trait Counts { private static int $count = 0; }
      enum State: string { case Open = 'open'; }
      #[Entity]
      final class Cart extends Base implements Priced {
        const EMPTY = 0;
        public function __construct(private Clock $clock) { $local = 1; }
        public static function total(?int $discount = null): int {}
      }
      if (!function_exists('load')) { function load(string $id) {} }`,
    expected: [
      "constant LIMIT: LIMIT = 10",
      "interface Priced: Priced",
      "method Priced.total: total(): int",
      "trait Counts: Counts",
      "field Counts.count: count = 0",
      "enum State: State: string",
      "constant State.Open: Open = 'open'",
      "class Cart: Cart extends Base implements Priced",
      "constant Cart.EMPTY: EMPTY = 0",
      "method Cart.__construct: __construct(private Clock $clock)",
      "field Cart.clock: clock",
      "method Cart.total: total(?int $discount = null): int",
      "function load: load(string $id)",
    ],
  },
  searches: {
    "function loadCart\\(": "loadCart",
    "public static function total": "total",
    "final class Cart": "Cart",
    "trait Counts": "Counts",
    "->addLine\\(": "addLine",
  },
  broken: {
    path: "broken.php",
    source: "<?php\nclass Cart { function before() { $x = ; } function after() {} }\n",
    expected: ["Cart.before", "Cart.after"],
  },
  calls: {
    "namespaces and use": {
      "src/Tax/Rate.php": `<?php namespace Shop\\Tax;
        class «rate:»Rate { static function «of:»of(): static {} function «apply:»apply() {} }
        function «vat:»vat() {}`,
      "src/helpers.php": "<?php function «global:»money() {}\nclass «globalRate:»Rate {}",
      "src/Cart.php": `<?php namespace Shop;
        use Shop\\Tax\\{Rate as Levy, function vat};
        use Vendor\\Client;
        class Cart { function count() {} function run(Client $client) {
          Levy::«of»of()->«apply»apply();
          (new Tax\\«rate»Rate())->«apply»apply();
          new \\«globalRate»Rate();
          «vat»vat(«global»money(count([])));
          $client->apply();
        } }`,
      "both.php": `<?php
        namespace One { function «one:»run() {} «one»run(); }
        namespace Two { use Shop\\Tax\\Rate; function «two:»run() { new «rate»Rate; } «two»run(); \\One\\«one»run(); }`,
    },
    "inheritance and traits": {
      "Base.php": `<?php
        trait «logs:»Logs { function «log:»log() {} function «logsName:»name() {} }
        trait «names:»Names { function «name:»name() {} }
        abstract class «base:»Base { function «save:»save() {} function «clock:»clock() {} }`,
      "Cart.php": `<?php
        class «extends base»«extends logs»«extends names»«cart:»Cart extends Base {
          use Logs, Names { Names::name insteadof Logs; Logs::name as label; }
          private $clock;
          function «overrides save»«own:»save() {
            parent::«save»save();
            $this->«log»log($this->«name»name(), $this->«logsName»label(), $this->«clock»clock());
            static::«own»save(new «cart»self);
            return new class { function go() { $this->«?»save(); } };
          }
        }`,
    },
    "the types of properties, parameters, locals and doc comments": {
      "Line.php": "<?php class «line:»Line { function «price:»price() {} }\nclass Other { function price() {} }",
      "Cart.php": `<?php
        class Cart {
          private $first;
          /** @var Line[] */
          private array $lines;
          function __construct(Line $first, private ?Line $last) { $this->first = $first; }
          /**
           * @param Line|null $extra
           * @return Line
           */
          function «pick:»pick($extra, $unknown, Line|Other $either) {
            $this->first->«price»price($this->last?->«price»price());
            foreach ($this->lines as $line) $line->«price»price();
            $extra->«price»price();
            $this->«pick»pick()->«price»price();
            $unknown->«?»price();
            $either->«?»price();
            $made = new «line»Line();
            array_map(fn($extra) => $extra->«?»price() + $made->«price»price(), []);
            $made = $unknown;
            $made->«?»price();
          }
        }`,
    },
  },
};
