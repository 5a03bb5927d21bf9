import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "Cart.swift",
    source: `import Foundation
      // 🛒
      let limit = 10
      typealias Cents = Int
      @objc public final class Cart<T: Item>: Base, Priced {
        var items: [T] = []
        var count: Int { items.count }
        init(size: Int) { let local = 1 }
        deinit { }
        subscript(index: Int) -> T { items[index] }
        func total(after discount: Cents = 0) throws -> Cents { func step() {} }
        static func == (a: Cart, b: Cart) -> Bool { true }
      }
      protocol Priced {
        associatedtype Unit
        func price(for count: Int) -> Cents
        func price(of item: Item) -> Cents
      }
      enum State { case open, paid(Cents) }
      extension Cart: Codable { struct Key {} }
      extension Cart.Key { func \`default\`() {} }`,
    expected: [
      "constant limit: limit = 10",
      "type Cents: Cents = Int",
      "class Cart: Cart<T: Item>: Base, Priced",
      "field Cart.items: items: [T] = []",
      "field Cart.count: count: Int",
      "method Cart.init: init(size: Int)",
      "method Cart.deinit: deinit",
      "method Cart.subscript: subscript(index: Int) -> T",
      "method Cart.total: total(after discount: Cents = 0) throws -> Cents",
      "function Cart.total.step: step()",
      "method Cart.==: == (a: Cart, b: Cart) -> Bool",
      "interface Priced: Priced",
      "type Priced.Unit: Unit",
      "method Priced.price: price(for count: Int) -> Cents",
      "method Priced.price: price(of item: Item) -> Cents",
      "enum State: State",
      "constant State.open: open, paid(Cents)",
      "constant State.paid: paid(Cents)",
      "struct Cart.Key: Key",
      "method Cart.Key.default: `default`()",
    ],
  },
  searches: {
    "func checkout\\(": "checkout",
    "final class Cart": "Cart",
    "protocol Priced": "Priced",
    "extension Cart": "Cart",
    "actor Store": "Store",
  },
  broken: {
    path: "Broken.swift",
    source: "func before() {\n let x = )\n}\nclass Cart {\n func after() {}\n}\n",
    expected: ["before", "Cart.after"],
  },
  calls: {
    "labels, inheritance and protocols": {
      "Base.swift": `class «Base:»Base: UIView {
          func «save:»save(to path: String, force: Bool = false) {}
          func «each:»visit(limit: Int = 0, body: (Line) -> Void) {}
          func draw(in line: Line) {}
        }
        protocol «Priced:»Priced { func «price:»price() -> Int }
        extension Priced {
          func price() -> Int { 0 }
          func «tax:»tax() -> Int { 1 + self.«price»price() }
        }
        struct «Line:»«extends Priced»Line: Priced { }`,
      "Cart.swift": `class «extends Base»Cart: Base {
          init() { super.«Base»init() }
          override func «own:»«overrides save»save(to path: String, force: Bool) { super.«save»save(to: path) }
          func «named:»save(named name: String) {}
          func use(save: Bool) {
            «named»save(named: "a")
            «own»save(to: "a", force: save)
            «each»visit { $0.«tax»tax() }
            «Line»Line().«tax»tax()
            «?»draw(at: 1)
          }
        }`,
    },
    "extensions in other files, and of library types": {
      "Cart.swift": `struct «Cart:»Cart {
          static func «make:»make() -> Cart { «fresh»fresh() }
          static func «fresh:»fresh() -> Cart { Cart.«Cart»init() }
          func fresh() {}
        }
        private extension Cart { func hidden() {} }`,
      "Extensions.swift": `extension Cart { func «empty:»empty() {} }
        extension String { func «slug:»slug() -> String { self } }
        extension CALayer { func «hide:»hide() {} }
        extension Array { func «remove:»remove(item: Element) {} }
        #if swift(<5)
        extension String { func trimmed() {} }
        #endif`,
      "Use.swift": `class Layer: CALayer {
          func use(carts: [Cart], shape: CAShapeLayer) {
            Cart.«make»make().«empty»empty()
            "a".«slug»slug().«?»trimmed()
            «hide»hide()
            CALayer().«hide»hide()
            shape.«?»hide()
            carts.«remove»remove(item: carts[0])
            carts.«?»remove(at: 0)
            carts[0].«?»hidden()
          }
        }`,
    },
    "optionals, patterns and closures": {
      "Line.swift": "class Line { func «ship:»ship() {} }\nfunc «load:»load() throws -> Line? { nil }",
      "Use.swift": `class Use {
          var line: Line?
          func use(lines: [Line], byId: [String: Line], any: Any, event: Event) {
            line?.«ship»ship()
            guard let found = try? «load»load() else { return }
            found.«ship»ship()
            if let cast = any as? Line { cast.«ship»ship() }
            for one in lines { one.«ship»ship() }
            lines.first!.«ship»ship()
            byId["a"]?.«ship»ship()
            lines.forEach { [weak self] one in one.«ship»ship(); self?.line?.«ship»ship() }
            if case .sent(let line) = event { line.«?»ship() }
            switch event {
            case let .sent(line): line.«?»ship()
            default: line?.«ship»ship()
            }
          }
        }`,
    },
  },
};
