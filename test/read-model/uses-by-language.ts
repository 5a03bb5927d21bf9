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
}`,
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
}`,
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
}`,
  },
  kotlin: {
    "kt/Hive.kt": `package hive
fun «=»toHoney(cells: Int) = cells
fun «=»unusedWax() {}
class Hive {
  val «=»isSwarming: Boolean get() = true
  fun «=»smokeHive() {}
  override fun «+»hashCode() = 1
}
fun work(hive: Hive, all: List<Int>) {
  all.map(::«use»toHoney)
  run(hive::«use»smokeHive)
  build(unusedWax = hive.«use»isSwarming)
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
}`,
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
const struct ops tape = { .tape_stop = «use»tape_rewind };
void work(struct ops *each) { sort(each->tape_stop, «use»tape_order); }`,
  },
  cpp: {
    "cpp/gate.cpp": `struct Gate {
  void «=»swing_open() {}
  void «=»unused_latch() {}
};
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
}
function work($unused_coin) {
  usort($unused_coin, '«maybe»by_price');
  return [«use»Till::class, '«maybe»ringUp'];
}`,
  },
};
