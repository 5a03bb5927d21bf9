// For each language, a small project in which a mark stands before a name:
//   «=»  a definition whose count is exact        «+»  one whose count is a lower bound
//   «use»  a use that must be resolved            «maybe»  one that must be listed by name
// Every resolved use of a function must be marked. Names differ between the languages, which share one repository.
export const PROJECTS: Record<string, Record<string, string>> = {
  typescript: {
    "ts/sort.ts": `export function «=»byAge(a: number, b: number) { return a - b; }
/** unusedRank is only named in this comment. */
export function «=»unusedRank() {}
export function «=»renamedRank() {}
export function «=»shadowedRank() {}
function «=»innerRank() {}
export { innerRank as outerRank };
export function «+»lostRank() {}
export function «+»lostRenamed() {}
export function «+»quotedRank() {}
export class «=»Well {
  get «=»isDry() { return true; }
  «+»drainWell() {}
  «+»pumpWell() {}
  «+»sinkWell() {}
  «=»idleWell() {}
  «+»toJSON() {}
}
export default function «+»SortPage() {}`,
    "ts/main.ts": `import { byAge, renamedRank as rank, unusedRank, outerRank, Well } from "./sort";
import { lostRank, lostRenamed as other } from "@nowhere/sort";
import { Duplex } from "node:stream";
export function run(well: «use»Well, shadowedRank: number, unknown: any) {
  [shadowedRank].sort(«use»byAge);
  const table = { idleWell: «use»rank, other: «use»outerRank };
  const { «maybe»pumpWell, «maybe»sinkWell: sink } = unknown;
  «maybe»lostRank();
  other();
  unknown["«maybe»quotedRank"]();
  return well.«use»isDry && unknown.«maybe»drainWell;
}
class Pipe extends Duplex { «+»_destroy() {} }
const visitor = { «+»enterNode() {} };`,
    "ts/steps.ts": `export function «+»firstStep() {}
function «=»hiddenStep() {}`,
    "ts/gears.ts": `export function «=»lowGear() {}
export function «=»idleGear() {}
export class Lever { static «=»pullLever() {} «+»pushLever() {} }`,
    "ts/barrel.ts": 'export { lowGear as crawlGear } from "./gears";',
    "ts/whole.ts": `import * as steps from "./steps";
import * as gears from "./gears";
import * as barrel from "./barrel";
combine({ ...steps }, barrel.«use»crawlGear);
spyOn(gears, "other");
export const { «use»pullLever } = gears.Lever;
function take(unknown: any, pushLever: any) {
  ({ «maybe»pushLever } = unknown);
}`,
    "ts/gears.ios.ts": "export function «+»shiftGear() {}",
    "ts/legacy.js": "function «=»openDrawer() {}",
    "ts/page.js": "setTimeout(window.«use»openDrawer);",
    "ts/pump.js": "export const pump = { methods: { «+»primePump() {} } };",
    "ts/Tap.vue": `<template><a @click="«use»openTap" @keyup="«maybe»primePump" /></template>
<script>
export default { mixins: [pump], setup() {
  function «=»openTap() {}
  return { «use»openTap };
} };
</script>`,
  },
  python: {
    "py/oven.py": `from html.parser import HTMLParser
__all__ = ["unused_heat"]
def «=»unused_heat():
    """Nothing calls unused_heat."""
def «=»keyword_heat(): pass
def «=»passed_heat(): pass
def «+»configured_heat(): pass
def register(function): return function
@register
def «+»routed_heat(): pass
class Oven:
    def «=»bake_loaf(self): pass
    def «+»shown_heat(self): pass
    def «+»stoke_wood(self): pass
    def run(self, fuel, keyword_heat=None):
        getattr(self, "«maybe»stoke_" + fuel)()
        return dict(keyword_heat=self.«use»bake_loaf, other=«use»passed_heat)
class Page(HTMLParser):
    def «+»handle_data(self, data): pass`,
    "py/stove.py": `import drills
from typing import Protocol
try:
    from _native import kindle
except ImportError:
    from tinder import slow_kindle as kindle
def «=»flue_width(): pass
def «=»vent(flue_width=«use»flue_width):
    return getattr(drills, flue_width)
class Burner(Protocol):
    def light_up(self): ...
class «=»Gas:
    def «+»light_up(self): pass
def ignite(burner: Burner): burner.light_up()
class TimerMixin:
    def «+»form_valid(self): pass
class «+»Recipe(models.Model): pass
class «=»BurntError(Exception): pass`,
    "py/drills.py": "def «+»fire_drill(): pass",
    "py/tinder.py": "def «+»slow_kindle(): pass",
    "py/alembic/versions/first.py": "def «+»upgrade(): pass",
    "py/templates/oven.html": "<p>{% if oven.«maybe»shown_heat %}hot{% endif %}</p>",
    "py/templates/mail.txt": "{{ «maybe»mailed_heat }}",
    "py/mail.py": "def «+»mailed_heat(): pass",
    "py/pyproject.toml": '[project.scripts]\nheat = "oven:«maybe»configured_heat"',
    "py/README.rst": "unused_heat is described here.",
  },
  go: {
    "go/go.mod": "module mill\n",
    "go/mill.go": `package mill
type «=»Sack struct{ grade int }
func «=»grade() int { return 1 }
func «=»sift() {}
func «+»init() {}
func (s Sack) «+»String() string { return "" }
func (s Sack) «=»weigh() {}
func (s Sack) «=»unusedTie() {}
func work() []any {
	s := «use»Sack{grade: 1}
	return []any{«use»sift, s.«use»weigh, «use»Sack.«use»weigh}
}
type Server struct{ pb.Unimplemented }
func (s Server) «+»GrindCorn() {}
func (s Server) «=»sweepFloor() {}
func (s Sack) «=»UnusedSeal() {}
//export MillEntry
func «+»MillEntry() {}
func turn() { sail() }`,
    "go/sail_linux.go": "package mill\nfunc «=»sail() {}",
    "go/sail_windows.go": "package mill\nfunc «+»sail() {}\nfunc «=»unusedVane() {}",
  },
  rust: {
    "rs/Cargo.toml": '[package]\nname = "dock"\n',
    "rs/src/lib.rs": `pub struct «=»Berth { depth: u8 }
fn «=»to_fathoms(x: u8) -> u8 { x }
fn «+»usual_depth() -> u8 { 1 }
#[inline]
fn «=»unused_tide() {}
#[no_mangle]
fn «+»dock_entry() {}
impl Berth {
    fn «=»depth(&self) -> u8 { self.depth }
    fn «=»moor(self) {}
}
impl Drop for Berth { fn «+»drop(&mut self) {} }
#[serde(default = "«maybe»usual_depth")]
struct Chart;
#[cfg(unix)]
fn «=»draught() {}
#[cfg(windows)]
fn «+»draught() {}
fn sound() { draught() }
fn work(all: Vec<u8>) {
    let unused_tide = «use»Berth { depth: 1 };
    all.into_iter().map(«use»to_fathoms);
    Some(unused_tide).map(Berth::«use»moor);
}
#[cfg(unix)] #[path = "unix.rs"] mod sys;
#[cfg(windows)] #[path = "win.rs"] mod sys;
fn berth() { sys::cast_off() }
mod hex { pub fn «+»serialize() {} }
extern "C" { fn «maybe»tape_splice(); }`,
    "rs/src/unix.rs": "pub fn cast_off() {}",
    "rs/src/win.rs": "pub fn «+»cast_off() {}\npub fn «=»unused_rope() {}",
  },
  java: {
    "java/Loom.java": `class «=»Loom extends Object {}
class Weaver {
  int spinYarn;
  void «=»spinYarn() {}
  void «=»dyeYarn(String colour) {}
  static int «=»countYarn(String text) { return 0; }
  void «+»reflectYarn() {}
  public String «+»toString() { return ""; }
  @Scheduled void «+»nightShift() {}
  void work(java.util.List<String> all) throws Exception {
    all.forEach(this::«use»dyeYarn);
    all.stream().map(Weaver::«use»countYarn);
    «use»Loom.class.getMethod("«maybe»reflectYarn");
    spinYarn = 1;
  }
}
@Service class Dyer {
  void «+»soakYarn() {}
  private void «=»unusedVat() {}
}
class «+»DyerTest {}
class «+»Shed { public static void main(String[] args) {} }`,
  },
  kotlin: {
    "kt/Hive.kt": `package hive
fun «=»toHoney(cells: Int) = cells
fun «=»unusedWax() {}
class Hive {
  val «=»isSwarming: Boolean get() = true
  fun «=»smokeHive() {}
  override fun «+»hashCode() = 1
  operator fun «+»rangeUntil(other: Int) = 1
  val «=»combCount: Int get() = 1
  val «+»queenAge: Int get() = 1
  fun report() = "has $«use»combCount combs"
}
fun work(hive: Hive, all: List<Int>) {
  all.map(::«use»toHoney)
  run(hive::«use»smokeHive)
  build(unusedWax = hive.«use»isSwarming)
}`,
    "kt/Keeper.java": `package hive;
class Keeper implements Runnable {
  @Override public String toString() { return ""; }
  public void «+»run() {}
  int look(Hive hive) { return hive.getQueenAge(); }
}`,
  },
  csharp: {
    "cs/Lamp.cs": `class Lamp {
  public bool «=»IsLit => true;
  void «=»OnFlicker() {}
  void «=»UnusedWick() {}
  void «+»Trim() {}
  [Fact] void «+»Burns() {}
  void Work(Lamp other) {
    Flickered += «use»OnFlicker;
    Log(nameof(«maybe»Trim), UnusedWick: other.«use»IsLit);
  }
  [«use»Dimmed] void Dim() {}
  partial void «+»OnWattsChanged() {}
}
class DimmedAttribute : Attribute {}
class «+»LampsController : Controller {}`,
  },
  swift: {
    "swift/Tent.swift": `struct Tent {
  var «=»isPitched: Bool { true }
  «+»init(poles: Int) {}
  func «=»unusedPeg() {}
}
func «=»toMetres(_ feet: Int) -> Int { feet }
func camp(tent: Tent, unusedPeg pegs: [Int]) -> Bool {
  pegs.map(«use»toMetres)
  pegs.map(true ? «use»toMetres: nil)
  return tent.«use»isPitched
}`,
  },
  c: {
    "c/tape.c": `#include "tape_seek.h"
struct ops { int (*tape_stop)(void); };
int tape_seek(int tape_stop);
int «=»tape_seek(int to) { return to; }
static int «=»tape_stop(void) { return 0; }
static int «=»tape_rewind(void) { return 0; }
static int «=»tape_order(void) { return 0; }
static int «+»tape_eject(void) { return 0; }
static void __attribute__((constructor)) «+»tape_load(void) {}
#define ON_EXIT «maybe»tape_eject
int «+»tape_splice(void) { return 0; }
static int «+»deck_pause(void) { return 0; }
static int «+»speed_show(void) { return 0; }
#define BUTTON(name, knob) { deck_##name, knob ## _show }
void «+»TIM2_IRQHandler(void) {}
struct «+»reel { int turns; };
void wind(void) { spin((struct «use»reel){ 1 }); }
const struct «use»ops tape = { .tape_stop = «use»tape_rewind };
void work(struct ops *each) { sort(each->tape_stop, «use»tape_order); }`,
  },
  cpp: {
    "cpp/gate.cpp": `struct Gate {
  void «=»swing_open() {}
  void «=»unused_latch() {}
};
void «+»to_json(int gate) {}
struct Door : QWidget { void «+»paintEvent() {} };
static void «=»on_knock() {}
void work(int unused_latch) { connect(&Gate::«use»swing_open, «use»on_knock, unused_latch); }
void declared(const int& unused_latch);`,
    "cpp/gate_test.cpp": `struct GateTest : testing::Test {
  void «+»SetUp() override {}
  void «=»oil_hinges() {}
};
TEST_F(GateTest, unused_latch) { oil_hinges(); }`,
  },
  ruby: {
    "rb/pond.rb": `class «=»Pond
  def «=»unused_reed; end
  def «+»frozen_over?; end
  def «+»skim_leaves; end
  def «+»to_s; end
  def «+»dredge; end
  CHORES = %i[fill «maybe»dredge drain]
  HOOKS = { nightly: :«maybe»skim_leaves }
end
KINDS = [«use»Pond]`,
    "rb/pond.html.erb": "<%= pond.«maybe»frozen_over? %>",
  },
  php: {
    "php/till.php": `<?php
function «+»by_price($a, $b) {}
function «=»unused_coin() {}
class «=»Till {
  function «+»ringUp() {}
  function «+»__toString() {}
  function «+»getFloat() {}
  /** @Route("/open") */
  function «+»openTill() {}
  /**
   * @dataProvider «maybe»coinRows
   */
  function «=»countCoins() {}
  function «+»coinRows() {}
}
function work($unused_coin) {
  usort($unused_coin, '«maybe»by_price');
  return [«use»Till::class, '«maybe»ringUp'];
}`,
    "php/shop.php": "<?php\nuse Till as Register;\nfunction sell(«use»Register $at) {}",
  },
};
