import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "Cart.cs",
    source: `using System;
      namespace Shop.Orders {
        /// <summary>🛒</summary>
        [Serializable]
        public partial class Cart<T> : Base, IPriced where T : Item {
          const int Limit = 10;
          public event Changed OnChange;
          public int Count { get; private set; }
          public Cart(int size) : base(size) { int local = 1; }
          ~Cart() { }
          public async Task<long> Total<U>(U discount, params string[] codes) { long Step() => 1; }
          long IPriced.Price() => 1;
          public static Cart<T> operator +(Cart<T> a, T b) => a;
          enum State { Open, Paid }
        }
        interface IPriced { long Price(); long Price(int count); }
        delegate void Changed(int count);
        record Line(Item Item, int Count);
        struct Money { }
      }`,
    expected: [
      "class Cart: Cart<T> : Base, IPriced where T : Item",
      "constant Cart.Limit: Limit = 10",
      "field Cart.OnChange: OnChange",
      "field Cart.Count: Count",
      "method Cart.Cart: Cart(int size) : base(size)",
      "method Cart.~Cart: ~Cart()",
      "method Cart.Total: Total<U>(U discount, params string[] codes)",
      "function Cart.Total.Step: Step()",
      "method Cart.Price: Price()",
      "method Cart.operator +: operator +(Cart<T> a, T b)",
      "enum Cart.State: State",
      "constant Cart.State.Open: Open",
      "constant Cart.State.Paid: Paid",
      "interface IPriced: IPriced",
      "method IPriced.Price: Price()",
      "method IPriced.Price: Price(int count)",
      "type Changed: Changed(int count)",
      "class Line: Line(Item Item, int Count)",
      "field Line.Item: Item",
      "field Line.Count: Count",
      "struct Money: Money",
    ],
  },
  searches: {
    "partial class Cart": "Cart",
    "interface IPriced": "IPriced",
    "public async Task LoadCart\\(": "LoadCart",
    "void Checkout\\(": "Checkout",
  },
  broken: {
    path: "Broken.cs",
    source: "class Cart {\n void Before() { int x = ; }\n void After() {}\n}\n",
    expected: ["Cart.Before", "Cart.After"],
  },
  calls: {
    "namespaces and usings": {
      "Tax.cs": `namespace Shop.Tax;
        public class «Vat:»Vat { public Vat() {} public static Vat «of:»Of() => new «Vat»Vat(); public void «apply:»Apply() {} }`,
      "Several.cs": `namespace Shop { class Log { public static void «write:»Write() {} } }
        namespace Other { class Vat { void Run() { Shop.Log.«write»Write(); } } }
        namespace Shop.Rates { class Rate { public static int «rate:»Find() { Log.«write»Write(); } } }`,
      "app/GlobalUsings.cs": "global using Shop.Rates;",
      "app/Main.cs": `using Shop.Tax;
        using Levy = Shop.Tax.Vat;
        using static Shop.Tax.Vat;
        namespace Shop.App { class Main { void Run() {
          «of»Of().«apply»Apply();
          Levy.«of»Of();
          Vat vat = «Vat»new();
          Log.«write»Write();
          Rate.«rate»Find();
          global::Shop.Log.«write»Write();
        } } }`,
      "Script.cs": "var vat = new Shop.Tax.«Vat»Vat();\nvat.«apply»Apply();\nvoid Use(Rate rate) { rate.«?»Find(); }",
    },
    "partial types, inheritance and explicit implementations": {
      "Base.cs": `class «Base:»Base { public virtual void «save:»Save() {} protected void «log:»Log(string text) {} }
        interface «IPriced:»IPriced { int «priced:»Price(); }`,
      "Cart.Lines.cs":
        'partial class «extends Base»«extends IPriced»Cart { Line Line { get; } void «add:»Add() { «log»Log("a"); new «Cart»Cart(); } }',
      "Cart.cs": `partial class «Cart:»«extends Base»«extends IPriced»Cart : Base, IPriced {
          Cart() : «Base»base() {}
          public override void «overrides save»Save() { base.«save»Save(); «add»Add(); «log»Log("a"); «count»Log(1); }
          void «count:»Log(int count) { Line copy = Line; copy?.«price»Price(); }
          int IPriced.«overrides priced»Price() => ((IPriced)this).«priced»Price();
        }
        class Maker { T Make<T>() where T : Base, new() => new T(); }
        class Line { public int «price:»Price() => 1; }`,
    },
    "declared types": {
      "Line.cs": "class Line { public void «ship:»Ship() {} }\ndelegate void Visit(Line line);",
      "Use.cs": `class Use {
          event Visit «changed:»Changed;
          Task<Line> «load:»Load() {}
          void «each:»Each(Visit visit) { visit(null); «changed»Changed(null); }
          async void Run(List<Line> lines, Dictionary<string, Line> byId, object any, dynamic late) {
            foreach (var line in lines) line.«ship»Ship();
            lines.Where(line => line.«ship»Ship());
            byId["a"].«ship»Ship();
            (await «load»Load().ConfigureAwait(false)).«ship»Ship();
            «each»Each(line => line.«ship»Ship());
            if (any is Line found) found.«ship»Ship();
            if (byId.TryGetValue("a", out Line kept)) kept.«ship»Ship();
            late.«?»Ship();
            var handler = Changed;
            handler(null);
            lines.Ship();
          }
        }`,
    },
    "extension methods": {
      "Extensions.cs": `static class Extensions {
          public static string «slug:»Slug(this string text) {}
          public static void «empty:»Empty(this Cart cart, bool now = true) {}
          public static void «hide:»Hide(this Control control) {}
          public static void Clear(this Cart cart) {}
        #if OLD_RUNTIME
          public static bool EndsWith(this string text, char last) {}
        #endif
        }`,
      "Cart.cs": `class Cart : Control {
          public void «clear:»Clear() {}
          void Run(Button button) {
            "a".«slug»Slug().«slug»Slug();
            this.«empty»Empty();
            Extensions.«empty»Empty(this, false);
            this.«hide»Hide();
            this.«clear»Clear();
            button.«?»Hide();
            "a".«?»EndsWith('a');
          }
        }`,
    },
    "overloads for nullable values": {
      "Other.cs": "class Other { void Run(Writer writer) { writer.«maybe»Write(1); } }",
      "Writer.cs": `class Writer { public void «maybe:»Write(int? value) {} private void Write(long value) {} }
        class Text : Writer {
          public void «plain:»Write(int value) {}
          void Run(int? maybe) { «maybe»Write(maybe); «plain»Write(1); }
        }`,
    },
    "code around conditional compilation": {
      "Cart.cs": `class Cart
        #if PHONE
          : Small {
        #else
          : Large {
        #endif
          Cart spare
        #if PHONE
            = null;
        #else
            = new Cart();
        #endif
          void «save:»Save() {}
          void Run() {
        #if PHONE
            «save»Save();
        #else
            «save»Save();
        #endif
          }
        }`,
    },
  },
};
