import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "Cart.java",
    source: `package shop;
      /** 🛒 */
      @Entity
      public class Cart<T extends Item> extends Base implements Priced {
        static final int LIMIT = 10;
        private List<T> items, spare;
        public Cart(int size) { int local = 1; }
        @Override
        public <U> long total(U discount, /* all */ String... codes) throws Overflow {
          return run(new Task() { public void start() {} });
        }
        enum State { OPEN { void close() {} }, PAID; void close() {} }
      }
      interface Priced { int SCALE = 2; long price(int count); long price(Item item); }
      record Line(Item item, int count) { Line {} }
      @interface Audited { String value() default ""; }`,
    expected: [
      "class Cart: Cart<T extends Item> extends Base implements Priced",
      "constant Cart.LIMIT: LIMIT = 10",
      "field Cart.items: items, spare",
      "field Cart.spare: spare",
      "method Cart.Cart: Cart(int size)",
      "method Cart.total: total(U discount, String... codes) throws Overflow",
      "method Cart.total.start: start()",
      "enum Cart.State: State",
      "constant Cart.State.OPEN: OPEN",
      "method Cart.State.OPEN.close: close()",
      "constant Cart.State.PAID: PAID",
      "method Cart.State.close: close()",
      "interface Priced: Priced",
      "constant Priced.SCALE: SCALE = 2",
      "method Priced.price: price(int count)",
      "method Priced.price: price(Item item)",
      "class Line: Line(Item item, int count)",
      "field Line.item: item",
      "field Line.count: count",
      "method Line.Line: Line",
      "interface Audited: Audited",
      'method Audited.value: value() default ""',
    ],
  },
  searches: {
    "class Cart\\b": "Cart",
    "interface Priced": "Priced",
    "record Line\\(": "Line",
    "public static void loadCart\\(": "loadCart",
    "void checkout\\(": "checkout",
  },
  broken: {
    path: "Broken.java",
    source: "class Cart {\n void before() { int x = ; }\n void after() {}\n}\n",
    expected: ["Cart.before", "Cart.after"],
  },
  calls: {
    "packages and imports": {
      "tax/Vat.java": `package shop.tax;
        public class «Vat:»Vat {
          public Vat() {}
          public static Vat «of:»of() { return new «Vat»Vat(); }
          public void «apply:»apply() { Rates.«rate»rate(); }
          public static class «Rule:»Rule {}
        }`,
      "tax/Rates.java": "package shop.tax;\npublic class Rates { public static int «rate:»rate() {} }",
      "other/Rates.java": "package other;\npublic class Rates { public static int rate() {} static void max() {} }",
      "Main.java": `package shop;
        import java.util.Objects;
        import shop.tax.Vat;
        import shop.tax.Vat.Rule;
        import shop.tax.*;
        import static org.junit.Assert.*;
        import static shop.tax.Vat.of;
        import static shop.tax.Rates.*;
        class Main { void main() {
          «of»of().«apply»apply();
          «rate»rate();
          Rates.«rate»rate();
          shop.tax.Rates.«rate»rate();
          new «Rule»Rule();
          new shop.tax.Vat.«Rule»Rule();
          Math.max(1, 2);
          Objects.of();
        } }`,
    },
    "inheritance, and inner and anonymous classes": {
      "Base.java": `abstract class «Base:»Base<T> {
          T «first:»first() {}
          void «save:»save() {}
          abstract void «put:»put(T item);
          int «size:»size() {}
        }`,
      "Cart.java": `class «extends Base»Cart extends Base<Line> {
          int size;
          Cart() { «Base»super(); }
          void «own:»«overrides save»save() { super.«save»save(); int size = «size»size(); }
          void «overrides put»put(Line line) { «first»first().«price»price(); }
          void save(int times) {}
          static class Tag { void «print:»print() {} }
          class Inner { Tag tag; void run() { «own»save(); Cart.this.«own»save(); tag.«print»print(); } }
          Object task = new «Base»Base<Line>() {
            void «local:»help() {}
            int size(int scale) { return «?»size(); }
            void put(Line line) { «save»save(); «local»help(); }
          };
        }
        class Line { int «price:»price() {} }`,
    },
    "declared types": {
      "Line.java":
        "record Line(Item «item:»item, int count) { int «price:»price() {} }\nclass Item { void «ship:»ship() {} }",
      "Use.java": `class Use<P extends Item> {
          java.util.List<Line> lines;
          void use(Map<String, Line> byId, Line[] all, Object any, P bound) {
            for (var line : lines) line.«item»item().«ship»ship();
            lines.stream().filter(line -> line.«price»price() > 0);
            byId.get("a").«price»price();
            byId.forEach((id, line) -> id.«?»price());
            all[0].«price»price();
            ((Line) any).«price»price();
            if (any instanceof Item lines) lines.«ship»ship();
            bound.«ship»ship();
            unknown().«?»ship();
            "text".ship();
          }
        }`,
    },
    "overloads, by the number and the types of arguments": {
      "Base.java": "class Base { void «text:»add(String text) {} }\nclass Line {}\nclass Gift extends Line {}",
      "Lines.java":
        "class Lines extends ArrayList<Line> { void add(int count) {} void use(Line line) { «?»add(line); } }",
      "Cart.java": `class Cart extends Base {
          void «none:»add() {}
          void «int:»add(int count) {}
          void «long:»add(long count) {}
          void «line:»add(Line line) {}
          void «ints:»add(int[] counts) {}
          void «many:»add(Line first, Line... rest) {}
          void «any:»note(Object any) {}
          void note(String format, Object... values) {}
          void use(long big, Line line, Gift gift, int[] counts) {
            «none»add();
            «int»add(1);
            «long»add(big);
            «text»add("a" + big);
            «line»add(line);
            «line»add(gift);
            «ints»add(counts);
            «many»add(line, gift, gift);
            «?»add(unknown());
            «any»note("a");
          }
        }`,
    },
  },
};
