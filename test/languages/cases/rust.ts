import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "src/meter.rs",
    source: `
      /// 🛒
      pub const LIMIT: u32 = 10;
      static COUNT: u32 = 0;
      #[derive(Debug)]
      pub struct Meter<T> { reading: T }
      enum Unit { Watt, Joule(u32) }
      type Reading = u32;
      pub trait Read: Sized { fn read(&self) -> Reading; }
      impl<T> Meter<T> { pub fn new(reading: T) -> Self { let local = 1; } }
      impl<T> Read for Meter<T> { fn read(&self) -> Reading { 0 } }
      macro_rules! measure { () => {} }
      mod tests { fn reads() {} }`,
    expected: [
      "constant LIMIT: LIMIT: u32 = 10",
      "variable COUNT: COUNT: u32 = 0",
      "struct Meter: Meter<T>",
      "field Meter.reading: reading: T",
      "enum Unit: Unit",
      "constant Unit.Watt: Watt",
      "constant Unit.Joule: Joule(u32)",
      "type Reading: Reading = u32",
      "trait Read: Read: Sized",
      "method Read.read: read(&self) -> Reading",
      "method Meter.new: new(reading: T) -> Self",
      "method Meter.read: read(&self) -> Reading",
      "macro measure: measure",
      "module tests: tests",
      "function tests.reads: reads()",
    ],
  },
  searches: {
    "pub fn load_cart": "load_cart",
    "struct Meter": "Meter",
    "impl Meter": "Meter",
    "macro_rules! measure": "measure",
  },
  broken: {
    path: "broken.rs",
    source: "fn before() { let x = ; }\nimpl Meter { fn after(&self) {} }",
    expected: ["before", "Meter.after"],
  },
  calls: {
    "modules, use and the workspace's crates": {
      "tax/Cargo.toml": '[package]\nname = "shop-tax"',
      "tax/src/lib.rs": "mod rates;\npub use rates::vat;\nfn «round:»round() {}",
      "tax/src/rates.rs": "mod eu;\npub fn «vat:»vat() { crate::«round»round(); eu::«rate»rate(); }",
      "tax/src/rates/eu.rs": "use super::*;\npub fn «rate:»rate() { «vat»vat(); }",
      "app/src/main.rs": `
        use shop_tax::{self as tax, vat as levy};
        use std::fs::rate;
        fn «main:»main() {
          «vat»levy();
          tax::«vat»vat();
          assert_eq!(shop_tax::«vat»vat(), 1);
          rate();
          let levy = || 1;
          levy();
        }
        mod tests { use super::*; fn runs() { «main»main(); } }`,
    },
    "impl blocks, traits and declared types": {
      "src/lib.rs": `
        mod more;
        pub struct «extends read»Meter { total: u32 }
        pub trait «read:»Read { fn «read.read:»read(&self); fn «twice:»twice(&self) { self.«read.read»read(); } }
        impl Read for Meter { fn «own:»«overrides read.read»read(&self) {} }
        impl Meter {
          fn «new:»new() -> Self { Meter { total: 0 } }
          fn «load:»load() -> Result<Box<Self>, Error> { Self::«new»new(); }
        }`,
      "src/more.rs": `
        use crate::{Meter, Read};
        impl Meter { fn «total:»total(&self) -> u32 { self.total } }
        fn run<R: Read>(meters: &Vec<Meter>, reader: R, other: &dyn Read, found: Option<&Meter>) {
          let meter = Meter::«new»new();
          meter.«own»read();
          meter.«twice»twice();
          Meter::«load»load()?.«total»total();
          for meter in meters.iter() { meter.«total»total(); }
          meters.iter().map(|each| each.«total»total());
          if let Some(meter) = found { println!("{}", meter.«total»total()); }
          reader.«read.read»read();
          other.«read.read»read();
          let meter = elsewhere();
          meter.«?»read();
          meters.«?»twice();
        }
        struct Wrap<R> { inner: R }
        impl<R> Wrap<R> where R: Read { fn go(&self) { self.inner.«read.read»read(); } }`,
    },
    "code in the arguments of macros": {
      "src/lib.rs": `
        #[macro_use] mod macros;
        mod shop;
        pub struct Till;
        «gate»with_audit! {
          impl Till { pub fn «open:»open(&self) -> Till { Till } }
          pub fn «till:»till() -> Till { Till }
        }
        thread_local!(static MAIN: Till = «till»till());
        pub fn «vec:»vec() {}`,
      "src/macros.rs": `
        macro_rules! «case:»case { ($name:ident, $body:expr) => {} }
        macro_rules! «gate:»with_audit { ($($item:item)*) => { $($item)* } }`,
      "src/shop.rs": `
        use crate::*;
        «case»case!(opens, |till: Till| { let again = till.«open»open(); assert!(again.«open»open()); });
        fn run() {
          for each in vec![«till»till()] { each.«open»open(); }
          «vec»vec();
          MAIN.with(|main| main.«open»open());
          select! { got = «till»till() => { let fresh = «till»till(); fresh.«open»open(); } }
          quote! { till().open() };
        }`,
    },
    "blanket impls, defaults and associated types": {
      "src/lib.rs": "mod ext;\nmod feed;\nmod run;\nmod unaware;",
      "src/feed.rs": `
        pub trait Feed { type Row: Row; fn «pull:»pull(&self) -> Self::Row; fn «skip:»skip(self) -> Self { self } }
        pub trait Row { fn «row.width:»width(&self); }
        pub struct Csv;
        pub struct Line;
        impl Row for Line { fn «line.width:»width(&self) {} }`,
      "src/ext.rs": `
        use crate::feed::*;
        impl Feed for Csv { type Row = Line; fn «csv.pull:»pull(&self) -> Line { Line } }
        pub trait FeedExt: Feed { fn «first:»first(&self) -> Self::Row { self.«pull»pull() } }
        impl<F: Feed> FeedExt for F {}
        pub trait IntoFeed { type Out; fn into_feed(self) -> Self::Out; }
        impl<T> IntoFeed for Vec<T> { type Out = Csv; fn «owned:»into_feed(self) -> Csv { Csv } }
        impl<T> IntoFeed for &Vec<T> { type Out = Line; fn «lent:»into_feed(self) -> Line { Line } }
        pub trait Total { fn «total:»total(&self) {} }
        impl<T> Total for [T] {}`,
      "src/run.rs": `
        use crate::{ext::*, feed::*};
        fn run<F>(feed: F, csv: Csv, rows: Vec<u8>, lent: &Vec<u8>, line: Line) where F: Feed {
          feed.«pull»pull().«row.width»width();
          feed.«first»first().«row.width»width();
          csv.«skip»skip().«first»first().«line.width»width();
          rows.«owned»into_feed().«csv.pull»pull();
          lent.«lent»into_feed().«line.width»width();
          rows.«total»total();
          line.«?»first();
        }
        fn lines(feed: impl Feed<Row = Line>) { feed.«pull»pull().«line.width»width(); }`,
      "src/unaware.rs": "fn run(rows: Vec<u8>) { rows.«?»total(); }",
    },
    "generics, dereferencing and the standard wrappers": {
      "src/lib.rs": `
        use std::{collections::HashMap, sync::{Arc, Mutex}};
        pub struct Job { cost: u8 }
        impl Job { fn «cost:»cost(&self) {} fn «tick:»tick(self: Pin<&mut Self>) {} }
        impl From<u8> for Job { fn «small:»from(cost: u8) -> Job { todo!() } }
        impl From<&str> for Job { fn «named:»from(name: &str) -> Job { todo!() } }
        struct «held:»Held<T>(T);
        impl<T> Held<T> { fn «hold:»new(inner: T) -> Self { «held»Self(inner) } fn «visit:»visit<R>(&self, f: impl Fn(&T) -> R) -> R { todo!() } }
        impl<T> Deref for Held<T> { type Target = T; }
        enum Slot<T> { Full(u8, T), Named { job: T } }
        type Outcome<T> = Result<T, Job>;
        async fn «fetch:»fetch() -> Outcome<Job> { todo!() }
        async fn run(job: Job, shared: Arc<Mutex<HashMap<u8, Job>>>, slot: Slot<Job>, jobs: &[Job]) {
          Held::«hold»new(job).«cost»cost();
          Held::«hold»new(job).«visit»visit(|inner| inner).«cost»cost();
          for (_, each) in shared.lock().unwrap().iter() { each.«cost»cost(); }
          match slot { Slot::Full(_, held) | Slot::Named { job: held } => held.«cost»cost() }
          «fetch»fetch().await?.«cost»cost();
          if let Err(failed) = «fetch»fetch().await { failed.«cost»cost(); }
          let kept: Vec<_> = jobs[1..].iter().enumerate().map(|(_, each)| each).collect();
          kept[0].«cost»cost();
          let pick = |first: bool| if first { jobs.first() } else { None };
          pick(true).unwrap().«cost»cost();
          Pin::new(&mut job).«tick»tick();
          Job::«named»from("x");
          Job::«small»from(job.cost);
        }`,
    },
    "definitions of other builds": {
      "Cargo.toml": '[package]\nname = "tty"\nedition = "2021"\n[features]\ndefault = ["color"]',
      "src/lib.rs": `
        #[cfg(windows)] mod console;
        #[cfg(unix)] fn «unix:»size() {}
        #[cfg(windows)] fn «windows:»size() {}
        #[cfg(windows)] fn isatty() {}
        #[cfg(not(windows))] use libc::*;
        #[cfg(feature = "color")] fn «color:»paint() {}
        #[cfg(not(feature = "color"))] fn paint() {}
        #[cfg(test)] fn «fake:»clock() {}
        #[cfg(not(test))] fn clock() {}
        macro_rules! «wasm:»on_wasm { ($($item:item)*) => { $(#[cfg(target_arch = "wasm32")] $item)* } }
        «wasm»on_wasm! { fn sleep() {} }
        cfg_if! { if #[cfg(target_os = "macos")] { fn wake() {} } else { fn «wake:»wake() {} } }
        #[cfg(not(target_arch = "wasm32"))] fn «sleep:»sleep() {}
        fn run() {
          «unix»size();
          #[cfg(target_os = "windows")] { «windows»size(); }
          #[cfg(unix)] isatty();
          «color»paint();
          «?»clock();
          «sleep»sleep();
          «wake»wake();
          #[cfg(unix)] fn «inner:»inner() {}
          #[cfg(not(unix))] fn inner() {}
          «inner»inner();
        }
        #[cfg(test)] mod tests { use super::*; fn runs() { «fake»clock(); } }`,
      "src/console.rs": "fn draw() { super::«windows»size(); }",
    },
    "crates as their manifests lay them out": {
      "old/Cargo.toml": '[package]\nname = "old"\nautotests = false\n[[test]]\npath = "tests/all.rs"',
      "old/src/lib.rs": "pub mod a;\npub mod b;\nmod net { mod tcp; fn «dial:»dial() {} }",
      "old/src/net/tcp.rs": "fn open() { super::«dial»dial(); }",
      "old/src/main.rs": "mod args;\nfn «usage:»usage() {}",
      "old/src/args.rs": "fn parse() { crate::«usage»usage(); }",
      "old/src/a.rs": "use b::fee;\nfn sum() { «fee»fee(); }\nmod deep { fn go() { super::super::b::«fee»fee(); } }",
      "old/src/b.rs": "pub fn «fee:»fee() {}",
      "old/tests/all.rs": "extern crate old as legacy;\nmod fees;\nfn «setup:»setup() { legacy::b::«fee»fee(); }",
      "old/tests/fees.rs": "fn runs() { crate::«setup»setup(); }",
      "new/Cargo.toml": '[package]\nname = "new"\nedition = "2021"\n[dependencies]\nbase = { package = "old" }',
      "new/src/lib.rs": "use base::{self, b};\nfn run() { b::«fee»fee(); std::exit(); }",
      "new/tests/mock/Cargo.toml": '[package]\nname = "std"',
      "new/tests/mock/src/lib.rs": "pub fn exit() {}",
    },
  },
};
