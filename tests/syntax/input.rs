//! Text as people bring it.

use crate::{check, describe, read};
use expect_test::expect;
use irscope::source::decode;
use std::io::Write;

#[test]
fn markdown_blocks_become_parts() {
    check(
        r#"
Before the pass:
```mlir
%0 = t.a : i1
```
```python
print(x.y @ z)
```
~~~mlir
%0 = t.b : i8
...
~~~"#,
        expect![[r#"
            ~t.a() -> %0: i1
            ~t.b() -> %0: i8
            1:1: note: to read the text as MLIR, irscope made comments of the text around the Markdown code blocks and made comments of the lines that are not IR
        "#]],
    );
}

#[test]
fn a_diagnostic_between_dumps_is_not_ir() {
    check(
        r#"
// -----// IR Dump Before X (x) //----- //
t.a @f
in.mlir:2:3: error: no good, see %0 = t.b
  %0 = t.b : i1
  ^
// -----// IR Dump After X Failed (x) //----- //
t.c @f"#,
        expect![[r#"
            ~t.a() sym_name="f"
            ~t.c() sym_name="f"
            1:1: note: to read the text as MLIR, irscope made comments of the lines that are not IR
        "#]],
    );
}

const PLAIN: &str =
    "func.func @f(%x: f32) -> f32 {\n  %0 = t.neg %x {s = \"a\u{a0}b > 1\"} : f32\n  return %0 : f32\n}\n";

/// The ops that are read from `bytes`, without diagnostics and line numbers.
fn ops(bytes: Vec<u8>) -> String {
    let (text, problems) = decode(bytes);
    let (mut parsed, _) = read(&text);
    assert!(problems.is_empty() && !parsed.has_errors(), "{text}\n{problems:?}\n{:?}", parsed.diagnostics);
    parsed.diagnostics.clear();
    describe(&parsed).replace(|c: char| c.is_ascii_digit(), "")
}

fn with_prefix(prefix: impl Fn(usize) -> String) -> String {
    PLAIN.lines().enumerate().map(|(index, line)| format!("{}{line}\n", prefix(index + 8))).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_wrapping_gives_the_same_ops() {
    let escaped = PLAIN.replace('\n', "\\n");
    let texts = [
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace("  ", "\u{a0}\u{a0}").replace(" = t", "\u{202f}=\u{200b} t"),
        PLAIN.replace("\"a", "“a").replace("1\"", "1”"),
        PLAIN.replace("t.neg", "\x1b[1;32mt.neg\x1b[0m").replace("func.func", "\x1b[1mfunc.func\x1b[0m"),
        format!("'{escaped}'"),
        format!("Out[3]: b'{escaped}'\n"),
        format!("\"{}\"", escaped.replace('"', "\\\"")),
        format!("ir = r\"\"\"\n{PLAIN}\"\"\""),
        format!("```\n{PLAIN}```"),
        format!("$ mlir-opt in.mlir --cse\n{PLAIN}$ exit\n"),
        format!(">>> print(lowered.as_text())\n{PLAIN}>>> \n"),
        format!(
            "I0211 09:14:03.120045 4711 dump.cc:42] module after import: {PLAIN}I0211 09:14:04.1 4711 run.cc:7] done\n"
        ),
        with_prefix(|n| format!("2026-02-11T09:14:{n:02}.12Z ")),
        with_prefix(|n| format!("[{n}:00:01] [INFO] ")),
        with_prefix(|n| format!("{n:>4} | ")),
        with_prefix(|n| format!("{n:>6}\t")),
        with_prefix(|n| format!("{n:>6}: ")),
        with_prefix(|n| if n == 8 { ">>> " } else { "... " }.into()),
        with_prefix(|_| "> ".into()),
        with_prefix(|_| "+".into()),
        with_prefix(|_| "# | ".into()),
        with_prefix(|_| "worker-1  | ".into()),
        format!("> ```mlir\n{}> ```\n", with_prefix(|_| "> ".into())),
    ];
    let utf16 =
        |bom: &str, unit: fn(u16) -> [u8; 2]| format!("{bom}{PLAIN}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let encoded = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        gzip(PLAIN.as_bytes()),
        gzip(&utf16("\u{feff}", u16::to_le_bytes)),
    ];
    let expected = ops(PLAIN.into());
    assert!(expected.contains("t.neg(%x@) s=\"a"), "{expected}");
    for bytes in texts.into_iter().map(String::into_bytes).chain(encoded) {
        assert_eq!(ops(bytes.clone()), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn text_that_reads_is_never_cleaned() {
    let text = "// ```mlir\n\"t.a\"() {s = \"12:00 > \u{a0} \x1b[0m\"} : () -> () // define i32 @f\n";
    let (parsed, _) = read(text);
    assert_eq!((parsed.text.as_str(), &parsed.diagnostics[..]), (text, &[][..]));
}

#[test]
fn other_formats_are_named_with_the_way_to_convert_them() {
    let cases: [(&[u8], &str); 7] = [
        (b"ML\xefR\x0dMLIR22\0\x01", "irscope print"),
        (b"BC\xc0\xde\x35\x14\0\0", "mlir-translate --import-llvm"),
        (b"\x1c\0\0\0TFL3\x14\0", "flatbuffer_translate"),
        (b"\x08\x07\x12\x04\0\0\x01\x02\x03\xff", "binary file"),
        (b"define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n", "mlir-translate --import-llvm"),
        (b"; ModuleID = 'a.c'\n@g = global i32 0\n", "LLVM IR"),
        (b"HloModule m\n\nENTRY %main (x: f32[2]) -> f32[2] {\n  ROOT %x = f32[2]{0} parameter(0)\n}\n", "HLO"),
    ];
    for (bytes, expected) in cases {
        let (text, mut diagnostics) = decode(bytes.to_vec());
        let (parsed, _) = read(&text);
        diagnostics.extend(parsed.diagnostics);
        assert!(
            matches!(&diagnostics[..], [only] if only.is_error() && only.message.contains(expected)),
            "{diagnostics:?}"
        );
        assert!(parsed.ir.all_ops().all(|op| parsed.ir[op].span().is_none()));
    }
}

#[test]
fn a_cut_gzip_file_gives_what_it_has() {
    let packed = gzip((0..20_000).map(|n| format!("%{n} = t.a : i1\n")).collect::<String>().as_bytes());
    let (text, diagnostics) = decode(packed[..packed.len() / 2].to_vec());
    assert!(text.starts_with("%0 = t.a") && diagnostics[0].message.contains("truncated"), "{diagnostics:?}");
}

#[test]
fn an_invalid_byte_is_named_at_its_place_and_the_file_opens() {
    let (text, diagnostics) = decode(b"// caf\xe9\nt.a // \xff".to_vec());
    assert_eq!(text, "// caf\u{fffd}\nt.a // \u{fffd}");
    assert_eq!(
        diagnostics.iter().map(|it| (it.span.start, it.is_error())).collect::<Vec<_>>(),
        [(6, false), (17, false)]
    );
}

#[test]
fn lines_that_end_with_a_carriage_return_alone_are_named() {
    let (_, diagnostics) = decode(PLAIN.replace('\n', "\r").into());
    assert!(matches!(&diagnostics[..], [only] if only.is_error() && only.message.contains("carriage return")));
}

#[test]
fn utf_16_without_its_mark_is_refused_by_name() {
    let (text, diagnostics) = decode(PLAIN.encode_utf16().flat_map(u16::to_le_bytes).collect());
    assert!(text.is_empty() && diagnostics[0].message.contains("UTF-16 without a byte order mark"), "{diagnostics:?}");
}

#[test]
fn a_debug_trace_around_dumps_is_not_ir() {
    let trace = include_str!("../fixtures/logs/conversion-debug.log");
    let prefixed = |prefix: &str| trace.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    let result = "module {\n  func.func @f() {\n    return\n  }\n}\n";
    for (text, functions) in [
        (trace.into(), 2),
        (prefixed("[dialect-conversion:1] "), 2),
        (prefixed("2026-02-11T09:14:03.12Z "), 2),
        (format!("{trace}{result}"), 3),
    ] {
        let (parsed, _) = read(&text);
        let count = |name: &str| parsed.ir.all_ops().filter(|&op| parsed.ir.op_name(op) == name).count();
        assert_eq!([count("func.func"), count("acme.square"), parsed.ir.parts().len()], [functions, 2, functions]);
        assert_eq!(parsed.diagnostics.len(), 1, "{:?}", parsed.diagnostics);
    }
}

#[test]
fn ir_on_the_line_of_a_header_is_read() {
    check(
        "// -----// IR Dump After X (x) //----- // !byte = i8\n%0 = t.a : !byte",
        expect![[r#"
            ~t.a() -> %0: i8
        "#]],
    );
}
