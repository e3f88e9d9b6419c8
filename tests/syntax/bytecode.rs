//! Bytecode. `tests/fixtures/bytecode/make` writes the files, and `scripts/compare-bytecode` holds their text to MLIR.

use std::io::Write;

use expect_test::{expect, expect_file};
use irscope::analysis::{Symbols, symbol_name, verify};
use irscope::dialect::Dialects;
use irscope::source::Diagnostic;
use irscope::syntax;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/bytecode/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn decode(bytes: Vec<u8>) -> (String, Vec<Diagnostic>) {
    let dialects = Dialects::bundled_for(&[&syntax::bytecode_dialects(&bytes).unwrap()]);
    syntax::decode(bytes, &dialects)
}

fn refusal(bytes: Vec<u8>) -> String {
    let (text, problems) = decode(bytes);
    assert!(text.is_empty() && problems.len() == 1 && problems[0].is_error(), "{problems:?}");
    problems[0].message.clone()
}

/// The ops with their edges, types and attributes, of a text that reads and verifies.
fn described(text: &str) -> String {
    let (parsed, dialects) = crate::read(text);
    assert!(parsed.diagnostics.is_empty() && verify(&parsed.ir, &dialects).is_empty(), "{text}");
    crate::describe(&parsed)
}

#[test]
fn every_builtin_encoding() {
    let (text, problems) = decode(fixture("all-6.mlirbc"));
    assert_eq!(problems, []);
    expect_file!["../fixtures/bytecode/all.decoded.mlir"].assert_eq(&text);
}

#[test]
fn every_version_has_the_same_ir() {
    let read = |version: u32| {
        let text = decode(fixture(&format!("all-{version}.mlirbc"))).0;
        let lines = text.lines().filter(|line| !line.starts_with("//"));
        // Before version 5 an unknown op loses its properties. The number of a distinct attribute means nothing.
        let text = lines.collect::<Vec<_>>().join("\n").replace(" <{own = 1 : i64}>", "");
        let words = |line: &str| {
            let mut words: Vec<_> = line.split(' ').filter(|it| !it.contains("distinct[")).map(String::from).collect();
            words.sort();
            words
        };
        described(&text).lines().map(words).collect::<Vec<_>>()
    };
    (0..6).for_each(|version| assert_eq!(read(version), read(6), "version {version}"));
}

#[test]
fn what_jax_exports_in_each_wrapping() {
    let (text, problems) = decode(fixture("jax.mlirbc"));
    assert_eq!(problems, []);
    described(&text);
    let (parsed, dialects) = crate::read(&text);
    let ir = &parsed.ir;
    let calls = Symbols::new(ir).call_graph(ir, &dialects, ir.parts()[0].root);
    assert_eq!(calls[0].1.iter().map(|&op| symbol_name(ir, op).unwrap()).collect::<Vec<_>>(), ["<lambda>", "_where"]);
    expect_file!["../fixtures/bytecode/jax.decoded.mlir"].assert_eq(&text);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(&fixture("jax.mlirbc")).unwrap();
    assert_eq!([decode(fixture("jax.exported")).0, decode(packed.finish().unwrap()).0], [&*text; 2]);
}

#[test]
fn an_unknown_encoding_is_opaque_and_its_op_inferred() {
    let (text, problems) = decode(fixture("opaque.mlirbc"));
    assert!(matches!(&problems[..], [only] if !only.is_error() && only.message.contains("of `llvm`, `ptr` in")));
    expect![[r#"
        builtin.module()
          func.func() sym_name="f"
           ^(%arg0: !ptr.ptr<#ptr.generic_space>, %arg1: i32)
            ~ptr.load(%arg0@4) irscope.opaque=#irscope.opaque<"ptr", properties "0x0101090100000001"> -> %0: i32
            llvm.add(%0@5, %arg1@4) overflowFlags=1 : i32 -> %1: i32
            ~arith.muli(%1@6, %0@5) overflowFlags=#arith.overflow<none> irscope.opaque=unit t.file=#irscope.opaque<"llvm", "0x0D1B1D"> -> %2: i32
            func.return(%2@7)
    "#]].assert_eq(&described(&text));
}

#[test]
fn a_row_of_another_release_is_not_believed() {
    let rows = [
        "attrs value extra\n  arguments value:Attribute extra?:UnitAttr",
        "attrs value\n  arguments value:StringAttr",
        "results result",
    ];
    for row in rows {
        let mut dialects = Dialects::default();
        assert_eq!(dialects.add(&format!("irscope-dialect 1\ndialect arith\nop constant\n  {row}")), []);
        let text = syntax::decode(fixture("all-6.mlirbc"), &dialects).0;
        assert!(text.contains(r#""arith.constant"() {irscope.opaque = #irscope.opaque<"arith", properties"#), "{row}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_too_new_is_refused() {
    let whole = fixture("opaque.mlirbc");
    for end in 4..whole.len() {
        let (text, problems) = syntax::decode(whole[..end].to_vec(), &Dialects::default());
        assert!(text.is_empty() && problems[0].message.contains("truncated or damaged"), "{end}: {problems:?}");
    }
    assert!(refusal(b"ML\xefR\x0fMLIR99\0".to_vec()).contains("it has version 7"));
}

fn numbers(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| [0].into_iter().chain((number as u64).to_le_bytes())).collect()
}

/// A file of version 0 with these builtin attributes after `loc(unknown)`, and modules nested that deep. The first
/// attribute is the location of the innermost.
fn handmade(attrs: &[Vec<usize>], depth: usize) -> Vec<u8> {
    let attrs: Vec<_> = [vec![15]].iter().chain(attrs).map(|attr| numbers(attr)).collect();
    let sizes: Vec<_> = attrs.iter().map(|attr| attr.len() << 1 | 1).collect();
    let op = |mask: u8, rest: &[usize]| [numbers(&[1 << 1, 0]), vec![mask], numbers(rest)].concat();
    let sections = [
        [numbers(&[2, 7, 8]), b"builtin\0module\0".to_vec()].concat(),
        numbers(&[1, 0, 0, 1, 1]),
        attrs.concat(),
        [numbers(&[attrs.len(), 0, 0, attrs.len()]), numbers(&sizes)].concat(),
        [op(16, &[0, 1 << 1, 1, 0]).repeat(depth), op(0, &[attrs.len().min(2) - 1])].concat(),
    ];
    let section = |(data, id): (&Vec<u8>, u8)| [vec![id], numbers(&[data.len()]), data.clone()].concat();
    b"ML\xefR\x01\0".iter().copied().chain(sections.iter().zip(0..).flat_map(section)).collect()
}

#[test]
fn the_limits() {
    let limits = || {
        // Each list has the next twice.
        let doubling =
            |count: usize| (1..=count).map(|at| vec![0, 2, at + 1, at + 1]).chain([vec![7]]).collect::<Vec<_>>();
        assert_eq!(decode(handmade(&doubling(10), 0)).0.matches("unit").count(), 1024);
        assert!(refusal(handmade(&doubling(60), 0)).contains("1000 times its size"));
        assert!(refusal(handmade(&[vec![0, 1, 1]], 0)).contains("limit of 500 levels"));
        assert_eq!(decode(handmade(&[], 500)).0.matches("builtin.module").count(), 501);
        assert!(refusal(handmade(&[], 501)).contains("limit of 500 levels"));
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(limits).unwrap().join().unwrap();
}
