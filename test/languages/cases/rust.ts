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
  },
};
