import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.go",
    source: `package shop
      // 🛒
      const Limit = 10
      var (
        count, spare int
      )
      type Cents = int
      type Cart[T any] struct {
        Base
        items []T
      }
      type Priced interface {
        Total() Cents
      }
      func (c *Cart[T]) Total(discount int) (Cents, error) { local := 1 }
      func Load(id string) *Cart[int] {}`,
    expected: [
      "constant Limit: Limit = 10",
      "variable count: count, spare int",
      "variable spare: spare int",
      "type Cents: Cents = int",
      "struct Cart: Cart[T any] struct",
      "field Cart.items: items []T",
      "interface Priced: Priced interface",
      "method Priced.Total: Total() Cents",
      "method Cart.Total: Total(discount int) (Cents, error)",
      "function Load: Load(id string) *Cart[int]",
    ],
  },
  searches: { "func LoadCart\\(": "LoadCart", "type Cart struct": "Cart", "func \\(.*\\) Total": "Total" },
  broken: {
    path: "broken.go",
    source: "package shop\nfunc Before() { x := }\nfunc (c Cart) After() {}\n",
    expected: ["Before", "Cart.After"],
  },
  calls: {
    "packages of a module": {
      "go.mod": "module example.com/shop\n",
      "tax/vat.go": "package tax\nfunc «vat:»Vat() { «round»round() }",
      "tax/round.go": "package tax\nfunc «round:»round() {}\nfunc Println() {}",
      "tax/vat_test.go": 'package tax_test\nimport . "example.com/shop/tax"\nfunc check() { «vat»Vat() }',
      "main.go": `package main
        import ("fmt"; "example.com/shop/tax"; levy "example.com/shop/tax")
        func main() {
          tax.«vat»Vat()
          levy.«vat»Vat()
          fmt.Println()
          round()
          tax := other()
          tax.«?»Vat()
        }`,
    },
    "methods in other files, embedded structs and interfaces": {
      "types.go": `package shop
        type «base:»Base struct{ «hook:»onSave func() }
        type «extends base»Cart struct { *Base; lines map[string][]Line }
        type Line struct{}
        type Priced interface { «priced:»Price() int }`,
      "methods.go": `package shop
        func (b *Base) «save:»Save() { b.«hook»onSave() }
        func (l Line) «price:»Price() int {}
        func «load:»Load() (*Cart, error) {}`,
      "use.go": `package shop
        func use(p Priced, v any) {
          cart, err := «load»Load()
          cart.«save»Save()
          cart.Base.«save»Save()
          for _, line := range cart.lines["a"] { line.«price»Price() }
          p.«priced»Price()
          (&Line{}).«price»Price()
          new(Cart).«save»Save()
          if line, ok := v.(Line); ok { line.«price»Price() }
          switch v := v.(type) {
          case *Cart: v.«save»Save()
          default: v.«?»Save()
          }
        }`,
    },
    "anonymous structs, and locals that hide a function": {
      "table.go": `package shop
        type uint128 struct{}
        func (u uint128) «zero:»zero() {}
        func «get:»get() {}
        func test() {
          for _, tt := range []struct{ name string; in uint128 }{} { tt.in.«zero»zero() }
          get := func() { «get»get() }
          get()
          hook := test
          hook()
        }`,
    },
    "packages without a go.mod": {
      "tax/vat.go": "package tax\nfunc «vat:»Vat() {}",
      "main.go": 'package main\nimport "example.com/shop/tax"\nfunc main() { tax.«vat»Vat() }',
    },
    "a name that each platform defines": {
      "open_windows.go": "package os\nfunc «windows:»open() {}\nfunc reopen() { «windows»open() }",
      "open_posix.go": "//go:build (unix || js) && !plan9\n\npackage os\nfunc «posix:»open() {}",
      "open_stub.go": "//go:build !unix && !windows\n\npackage os\nfunc open() {}",
      "file.go": "package os\nfunc Open() { «posix»open() }",
    },
  },
};
