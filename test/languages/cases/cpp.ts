import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.cpp",
    source: `namespace shop::sales VISIBLE {
      class API Order;
      constexpr int kLimit = 1'000'000; // 🛒
      using Cents = long;
      enum class State : char { Open, Shut };
      template <typename T, int N = 2>
      class API Cart final : public Base<T> {
        Q_OBJECT
       public slots:
        explicit Cart(int size) : items_{size}, count_(0) {}
        ~Cart() override;
        Cart(const Cart&) = delete;
        DISALLOW_ASSIGN(Cart);
        virtual Cents price() const = 0;
        API Cents total(int discount = 0) const LOCKS_EXCLUDED(mutex_);
        explicit operator bool() const { return true; }
        operator const char*() const { TRY { run(); } CATCH (...) {} }
        bool operator== (const Cart& other) const { return R"(})" != 0; }
       private:
        struct Line;
        friend class Order;
        std::map<int, T> items_ GUARDED_BY(mutex_);
      };
      template <typename T, int N> Cart<T, N>::~Cart() {}
      template <typename T, int N> Cents Cart<T, N>::total(int discount) const { auto local = [] {}; }
      namespace { API std::string name(Cents price) noexcept {} }
      }
      TEST(CartTest, Empty) {}`,
    expected: [
      "module shop: shop::sales VISIBLE",
      "module shop.sales: sales VISIBLE",
      "constant shop.sales.kLimit: kLimit = 1'000'000",
      "type shop.sales.Cents: Cents = long",
      "enum shop.sales.State: State : char",
      "constant shop.sales.State.Open: Open",
      "constant shop.sales.State.Shut: Shut",
      "class shop.sales.Cart: Cart final : public Base<T>",
      "method shop.sales.Cart.Cart: Cart(int size) : items_{size}, count_(0)",
      "method shop.sales.Cart.price: price() const",
      "method shop.sales.Cart.operator bool: operator bool() const",
      "method shop.sales.Cart.operator const char*: operator const char*() const",
      "method shop.sales.Cart.operator==: operator== (const Cart& other) const",
      "field shop.sales.Cart.items_: items_ GUARDED_BY(mutex_)",
      "method shop.sales.Cart.~Cart: ~Cart()",
      "method shop.sales.Cart.total: total(int discount) const",
      "function shop.sales.name: name(Cents price) noexcept",
      "function TEST: TEST(CartTest, Empty)",
    ],
  },
  searches: {
    "class Cart\\b": "Cart",
    "Cart::total\\(": "Cart::total",
    "void Cart::addLine": "Cart::addLine",
    "using CartMap =": "CartMap",
    "enum class State": "State",
  },
  broken: {
    path: "broken.cpp",
    source: "class Cart { void before() { x = ; } };\nint = 3;\nvoid Cart::after() {}\n",
    expected: ["Cart.before", "Cart.after"],
  },
  calls: {
    "members that each platform defines": {
      "lock.h": `struct Lock {
          void take();
        #ifdef _WIN32
          int handle() { return 1; }
        #else
          int «handle:»handle() { return 2; }
        #endif
        };`,
      "lock_posix.cc": '#include "lock.h"\nvoid Lock::«take:»take() {}',
      "lock_windows.cc": '#include "lock.h"\nvoid Lock::take() {}',
      "use.cc": '#include "lock.h"\nvoid use(Lock &lock) { lock.«take»take(); lock.«handle»handle(); }',
    },
    "CUDA kernels, and the tabs of an Arduino sketch": {
      "blur.cuh": "__device__ __forceinline__ float «mean:»mean(float a) { return a; }",
      "blur.cu": `#include "blur.cuh"
        template <int N> __global__ void «blur:»blur(float *__restrict__ cells) {
          __shared__ float tile[N];
          cells[0] = «mean»mean(tile[0]);
        }
        void run(float *cells) { «blur»blur<16><<<64, 256, 0>>>(cells); }`,
      "lamp/lamp.ino": "void loop() { «dim»dim(); «later»later(); }\nvoid «later:»later() {}",
      "lamp/dimmer.ino": "void «dim:»dim() { «later»later(); }",
      "fan/fan.ino": "void «fan:»dim() {}\nvoid loop() { «fan»dim(); }",
    },
    "members defined outside their class, and overloads by arity": {
      "cart.h": `namespace shop {
        class «cart:»Cart {
         public:
          Cart(int size);
          static Cart* open();
          int total(int discount = 0) const;
          void add(int id);
          void add(int id, int count);
          void drop(int id);
          void drop(const char* name) { «add1»add(1); }
         private:
          struct Line;
          Line* first_;
        };
        int tax(int cents);
        }`,
      "cart.cpp": `#include "cart.h"
        namespace shop {
        struct Cart::Line { int «price:»price() {} };
        Cart::Cart(int size) { «total»total(); }
        Cart* Cart::«open:»open() { return new «cart»Cart(1); }
        int Cart::«total:»total(int discount) const { return «tax»tax(first_->«price»price()); }
        void Cart::«add1:»add(int id) { this->«add2»add(id, 1); }
        void Cart::drop(int id) { «?»drop("name"); }
        }
        void shop::Cart::«add2:»add(int id, int count) { «tax»tax(id); }
        int shop::«tax:»tax(int cents) {}`,
      "main.cpp": `#include "cart.h"
        int total() {}
        int main() {
          shop::«cart»Cart cart(size);
          cart.«total»total(1);
          shop::Cart::«open»open()->«add1»add(1);
          auto other = shop::«cart»Cart{2};
          other.«add2»add(1, 2);
          using namespace shop;
          «tax»tax(1);
        }`,
    },
    "namespaces and using": {
      "a.h": `namespace a { inline void «a:»run() {} namespace deep { inline void «deep:»dig() { «a»run(); } } }
        namespace b { inline namespace v2 { inline void «b:»run() {} } }
        inline void «global:»run() {}`,
      "use.cpp": `#include "a.h"
        namespace down = a::deep;
        using a::deep::dig;
        namespace a { void inside() { «a»run(); ::«global»run(); b::«b»run(); deep::«deep»dig(); } }
        namespace { void «hidden:»sort() {} }
        void outside() { «global»run(); down::«deep»dig(); «deep»dig(); «hidden»sort(); std::sort(); }`,
    },
    "inheritance, pointers and containers": {
      "shape.h": `struct «shape:»Shape {
          virtual int «area:»area() = 0;
          void «reset:»reset() {}
        };
        template <class T> struct Ref { T* operator->(); void «refReset:»reset() {} T& «get:»get() {} };`,
      "square.cpp": `#include "shape.h"
        class «extends shape»Square : public Shape { int area() override; };
        int Square::«overrides area»«own:»area() { «reset»reset(); return Shape::«area»area(); }
        template <class T> void use(std::unique_ptr<Shape> one, std::vector<Square*>& all, Ref<Shape> ref, T any) {
          one->«reset»reset();
          one.reset();
          for (auto* each : all) each->«own»area();
          all[0]->«own»area();
          static_cast<Square*>(one.get())->«own»area();
          ref.«refReset»reset();
          ref->«?»reset();
          ref.«get»get().«area»area();
          any.«?»area();
          [](Shape& shape) { shape.«area»area(); };
        }`,
    },
    "namesakes in separate programs, and headers of either language": {
      "plain.h": "int checksum(const char *new);\nstruct point { int x; };",
      "plain.c": "int «checksum:»checksum(const char *new) {}",
      "methods.h": "struct Size { int «width:»width() const { return 1; } };",
      "one.cpp": `extern "C" {
        #include "plain.h"
        }
        #include "methods.h"
        struct Fixture { void «one:»fill() {} Size size; };
        void fill() {}
        «?»TEST_F(Fixture, Fills) { «one»fill(); «checksum»checksum(""); size.«width»width(); }`,
      "two.cpp":
        "namespace { struct Fixture { void drain(); };\nvoid Fixture::«two:»drain() {} }\nvoid two() { «?»Fixture f; f.«two»drain(); f.«?»fill(); }",
    },
  },
};
