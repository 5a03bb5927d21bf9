import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.py",
    source: `
import os
LIMIT: int = 10  # 🛒
gettext_lazy = lazy(gettext, str)
LIMIT = 11

@overload
def parse(text: str) -> Cart: ...
def parse(
    text,  # either
):
    local = 1
    def step(): pass

class Cart(Base, metaclass=Meta):
    currency = "EUR"
    def __init__(self):
        self.items = []
        self.total = None
    @property
    async def total(self) -> int:
        self.items = ()
    class Meta: pass
`,
    expected: [
      "constant LIMIT: LIMIT: int = 10",
      "variable gettext_lazy: gettext_lazy = lazy(gettext, str)",
      "function parse: parse(text)",
      "function parse.step: step()",
      "class Cart: Cart(Base, metaclass=Meta)",
      'field Cart.currency: currency = "EUR"',
      "method Cart.__init__: __init__(self)",
      "field Cart.items: items = []",
      "method Cart.total: total(self) -> int",
      "class Cart.Meta: Meta",
    ],
  },
  searches: { "def load_cart": "load_cart", "async def load_cart\\(": "load_cart", "class Cart\\(": "Cart" },
  broken: {
    path: "broken.py",
    source: "def before(): pass\nx = = 1\nclass After:\n    def run(self): pass\n",
    expected: ["before", "After", "After.run"],
  },
  calls: {
    "packages, re-exports and relative imports": {
      "src/shop/__init__.py": "",
      "src/shop/urls/__init__.py": "from .base import reverse\nfrom .conf import *",
      "src/shop/urls/base.py": "def «reverse:»reverse(): pass",
      "src/shop/urls/conf.py": "from . import base\ndef «path:»path(): base.«reverse»reverse()",
      "src/shop/text.py":
        "«lazy:»gettext_lazy = lazy(gettext)\nclass Lines:\n  def reverse(self): pass\n  def get(self): pass",
      "src/shop/views/cart.py": "from ..urls import path\n«path»path()",
      "tests/test_urls.py": `
import os, shop.urls.base
import shop.urls as urls
from shop.urls import reverse
from shop.text import gettext_lazy as _
«reverse»reverse()
urls.«path»path()
shop.urls.base.«reverse»reverse()
«lazy»_("cart")
os.environ.get("HOME")
def shadowed(reverse, thing):
    reverse()
    [].reverse()
    thing.«?»get()
def late():
    from shop.urls import path
    «path»path()`,
    },
    "self and super in the order of the bases": {
      "jobs.py": `
class «base:»Base:
    def «run:»run(self): pass
    def «stop:»stop(self): pass
    @classmethod
    def «make:»make(cls): return cls()
class «left:»«extends base»Left(Base): pass
class «right:»«extends base»Right(Base):
    def «right.run:»«overrides run»run(self): super().«run»run()
class «extends left»«extends right»Both(Left, Right):
    def «go:»go(self):
        self.«right.run»run()
        stop()
        Base.«stop»stop(self)
        Both.«make»make().«go»go()
    @staticmethod
    def helper(other): other.«?»run()`,
    },
    "annotated, constructed and returned types": {
      "till.py": `
from typing import Optional
class «cart:»Cart:
    def «total:»total(self): pass
    def __enter__(self): return self
def «load:»load(): return «cart»Cart()
def «logged:»logged(f): return f
shared = «cart»Cart()
class Till:
    def __init__(self, spare: "Cart"):
        self.cart = None
        self.spare = spare
    @property
    def current(self) -> Optional[Cart]: pass
    @«logged»logged
    def ring(self, carts: list[Cart]):
        self.cart = «load»load()
        self.cart.«total»total()
        self.spare.«total»total()
        self.current.«total»total()
        shared.«total»total()
        [cart.«total»total() for cart in carts]
        with «cart»Cart() as cart:
            cart.«total»total()`,
    },
    "copies made through super, and defaults": {
      "nodes.py": `
import copy
class Node:
    def «node.copy:»copy(self): return copy.copy(self)
    def fresh(self): return self.__class__()
class Func(Node):
    def «func.copy:»copy(self): return super().«node.copy»copy()
    def parts(self): pass
class «sum:»Sum(Func):
    def «parts:»parts(self): pass
total = «sum»Sum()
def split(node=total): node.«func.copy»copy().«parts»parts()`,
    },
    "the assignment that reaches a use": {
      "flow.py": `
class «a:»A:
    def «a.go:»go(self): pass
class «b:»B:
    def «b.go:»go(self): pass
def f(flag):
    x = «a»A()
    x.«a.go»go()
    if flag:
        x = «b»B()
        x.«b.go»go()
    x.«?»go()
    if isinstance(x, A): x.«a.go»go()
    else: x.«?»go()`,
      "optional.py": "try: from flow import A\nexcept ImportError: A = None\n«a»A()",
    },
  },
};
