import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "Cart.kt",
    source: `package shop
// 🛒
const val LIMIT = 10
typealias Cents = Long
@Keep
annotation class Audited
@Entity(name = "cart")
data class Cart<T : Item>(val id: String, size: Int = 0) : Base(size), Priced {
  val count: Int get() = 1
  constructor() : this("") { val local = 1 }
  override fun <U> total(discount: U, vararg codes: String): Cents { fun step() = 1 }
  companion object { fun empty() = Cart() }
}
interface Priced { fun price(): Cents }
enum class State { OPEN, PAID }
object Store { fun load(dynamic: Dynamic) = dynamic.cart }
fun Cart<*>.\`is empty\`(): Boolean = true
`,
    expected: [
      "constant LIMIT: LIMIT = 10",
      "type Cents: Cents = Long",
      "class Audited: Audited",
      "class Cart: Cart<T : Item>(val id: String, size: Int = 0) : Base(size), Priced",
      "field Cart.id: id: String",
      "field Cart.count: count: Int",
      'method Cart.constructor: constructor() : this("")',
      "method Cart.total: total(discount: U, vararg codes: String): Cents",
      "function Cart.total.step: step()",
      "method Cart.empty: empty()",
      "interface Priced: Priced",
      "method Priced.price: price(): Cents",
      "enum State: State",
      "constant State.OPEN: OPEN",
      "constant State.PAID: PAID",
      "class Store: Store",
      "method Store.load: load(dynamic: Dynamic)",
      "function Cart.is empty: `is empty`(): Boolean",
    ],
  },
  searches: {
    "fun checkout\\(": "checkout",
    "suspend fun loadCart": "loadCart",
    "data class Cart": "Cart",
    "object Store": "Store",
    "typealias Cents": "Cents",
    "val total": "total",
  },
  broken: {
    path: "Broken.kt",
    source: "fun before() {\n val x = )\n}\nclass Cart {\n fun after() {}\n}\n",
    expected: ["before", "Cart.after"],
  },
  calls: {
    "packages, imports and Java": {
      "tax/Vat.kt": `package shop.tax
        class «Vat:»Vat(val rate: Int = 0) {
          fun «apply:»charge() { «round»round(1) }
          companion object { fun «of:»of() = «Vat»Vat() }
        }
        object Rates { fun <T> «find:»find(key: T): Vat = Vat.«of»of() }`,
      "tax/Round.kt": "package shop.tax\nfun «round:»round(cents: Int) {}\nprivate fun hidden() {}",
      "tax/Legacy.java": "package shop.tax;\nclass Legacy { static void «old:»old(Vat vat) { vat.«apply»charge(); } }",
      "Main.kt": `package shop
        import shop.tax.Vat as Levy
        import shop.tax.Vat.Companion.of
        import shop.tax.*
        fun main() {
          «Vat»Levy(1).«apply»charge()
          «of»of().«apply»charge()
          Rates.«find»find<String>(key).«apply»charge()
          Legacy.«old»old(«of»of())
          «round»round(1)
          «?»hidden()
          val round = { 1 }
          round()
        }`,
    },
    "inheritance and anonymous objects": {
      "Base.kt":
        "open class «Base:»Base {\n open fun «save:»save() {}\n fun «log:»log(text: String, level: Int = 0) {}\n}",
      "Cart.kt": `class «extends Base»Cart(line: Line, val first: Line?) : «Base»Base() {
          val last by lazy { «Line»Line() }
          init { line.«price»price() }
          override fun «overrides save»save() {
            super.«save»save()
            «log»log("a", level = 1)
            first!!.«price»price()
            if (!last.«price»price()) return
            val task = object : «Base»Base() { fun run() { «save»save() } }
          }
        }
        class «Line:»Line { fun «price:»price() = true }`,
    },
    "extensions, and lambdas with receivers": {
      "Html.kt": `class Html { fun «body:»body() {} }
        fun «html:»html(title: String = "", build: Html.() -> Unit) {}
        fun Html.«footer:»footer() { «body»body(); this.«body»body() }
        fun String.«slug:»slug(): String = this
        fun View.hide() {}
        infix fun Html.«with:»joining(other: Html) {}`,
      "Page.kt": `class Page {
          fun «own:»body() {}
          fun draw(page: Html, pages: List<Html>, button: Button) {
            «html»html { «body»body() }
            page.apply { «body»body() }.«footer»footer()
            with(page) { «footer»footer() }
            page.let { it.«body»body() }
            pages.forEach { «own»body(); it.«footer»footer() }
            "a".«slug»slug().«slug»slug()
            page «with»joining page
            button.«?»hide()
          }
        }`,
    },
    "a member before an extension": {
      "Shelf.kt": `interface Counted { fun «count:»count(): Int }
        open class «Lid:»Lid { fun «lift:»lift() {} }
        class Hinge { fun lift() {} }
        open class «Tin:»Tin : Counted {
          lateinit var lid: Lid
          fun «label:»label(text: String) {}
          fun fill(with: Lid) {}
        }
        class Jar : «Tin»Tin()
        class Cork : «Lid»Lid()`,
      "Extras.kt": `
        fun Jar.count() = 0
        fun Jar.label(text: String) {}
        fun Jar.«numbered:»label(number: Int) {}
        fun Jar.fill(with: Cork) {}
        val Jar.lid: Hinge get() = TODO()
        fun stock(jar: Jar, cork: Cork) {
          jar.«count»count()
          jar.«label»label("jam")
          jar.«numbered»label(3)
          jar.«?»fill(cork)
          jar.lid.«lift»lift()
        }`,
    },
    "an extension with the name of a library's member": {
      "Extras.kt": `class Crate
        fun Crate.toString() = ""
        fun Crate.«empty:»isEmpty() = true
        fun StringBuilder.append(text: String) = 1
        fun use(crate: Crate, text: StringBuilder) {
          crate.«?»toString()
          crate.«empty»isEmpty()
          text.«?»append("a")
        }`,
    },
    "Java's names for the top level of a file": {
      "Tools.kt": "package shed\nfun sharpen() {}\n",
      "Oils.kt": '@file:JvmName("Oiling")\npackage shed\nfun «oil:»oil() {}\n',
      "Shed.java": `package shed;
        import static shed.ToolsKt.sharpen;
        class Shed {
          void use() {
            ToolsKt.«?»sharpen();
            «?»sharpen();
            Oiling.«oil»oil();
          }
        }`,
    },
    "code that the grammar misreads": {
      "Gate.kt": `class Gate {
          private var set = 0
          fun use(dynamic: Gate, in1: Gate) {
            set = 1
            val open: Boolean
            open = dynamic.«shut»shut<Int>(1)
            in1.«shut»shut<Int> { 1 }
          }
          fun <T> «shut:»shut(why: Any) = true
        }`,
    },
    "overloads and smart casts": {
      "Shapes.kt": "open class «Shape:»Shape\nclass Circle : «Shape»Shape()\n",
      "Draw.kt": `fun «shape:»draw(shape: Shape) {}
        fun «circle:»draw(circle: Circle) {}
        fun «text:»draw(text: String) {}
        fun use(shape: Shape) {
          «text»draw("a")
          «shape»draw(shape)
          when (shape) { is Circle -> «circle»draw(shape) }
          if (shape !is Circle) return
          «?»draw(shape)
        }`,
    },
  },
};
