//! The TableGen evaluator: its records, the places in them, its errors and its limits. And ODS, read with it.

mod ods;
mod oracle;

use expect_test::{Expect, expect};
use irscope::source::{Files, Source};
use irscope::tablegen::{self, Reader, Records, Value};
use std::cell::RefCell;

fn evaluate(text: &str) -> Records {
    tablegen::evaluate(&Source::new("t.td", text), &|_, _| None)
}

fn messages(records: &Records) -> String {
    let heading = |diagnostic| records.files.render(diagnostic).lines().next().unwrap().to_owned() + "\n";
    records.diagnostics.iter().map(heading).collect()
}

/// The messages, then each def with its fields. `!` marks one with a flaw.
fn check(text: &str, expected: Expect) {
    let records = evaluate(text);
    let defs = records.iter().filter(|record| record.is_def()).map(|record| {
        let fields: String = record.fields().map(|(name, value)| format!(" {name}={}", records.show(value))).collect();
        format!("{}{}{fields}\n", record.name(), if record.flaw().is_some() { "!" } else { "" })
    });
    expected.assert_eq(&(messages(&records) + &defs.collect::<String>()));
}

#[test]
fn an_error_names_its_chain_of_instantiation() {
    check(
        "class Ratio<int n> { int value = !div(10, n); }
class Scaled<int n> { int value = Ratio<n>.value; }
multiclass Both<int n> { def _a : Scaled<n>; def _b : Scaled<1>; }
defm X : Both<0>;",
        expect![[r#"
            t.td:1:34: error: this divides by zero, or overflows
            t.td:2:35: note: in this instance of `Ratio`
            t.td:3:26: note: in the def `X_a`
            t.td:4:1: note: in this `defm`
            X_a! value=?
            X_b value=10
        "#]],
    );
}

#[test]
fn mistakes_cost_only_what_depends_on_them() {
    check(
        r#"include "gone.td"
class Trait; def Pure : Trait;
class Op<list<Trait> t> { list<Trait> traits = t; int size = 1; assert !lt(size, 3), "size " # size; }
def A : Op<[Pure, FromGone] # [Puer]>;
def B : Op<[], 2> { let sise = 2; }
def C : Op<["s"]> { let size = 4 }
def D : Op<[]> { let size = 3; }
let size = 2 in { def E : Op<[Pure]> oops; def F : Op<[FromGone]>; }
def G : Gone<1> { let x = 1; }
def H : Op { int a = size; }
def I { int a = 1; int b = a; let a = b; int c; int d = !add(c, 1); let e = 1; }
def A;
def Last : Op<[Pure]>;"#,
        expect![[r#"
            t.td:1:9: error: cannot find the included file `gone.td`
            t.td:4:19: error: `FromGone` is not defined
            t.td:4:32: error: `Puer` is not defined; did you mean `Pure`?
            t.td:5:16: error: `Op` takes only 1 argument
            t.td:6:34: error: expected `;`, found `}`
            t.td:3:72: error: assertion failed: size 3
            t.td:7:1: note: in the def `D`
            t.td:8:38: error: expected `{` or `;`, found `oops`
            t.td:9:9: error: the class `Gone` is not defined
            t.td:10:9: error: `Op` needs an argument for `t`
            t.td:11:73: error: there is no field `e` to set
            t.td:11:28: error: this value depends on itself
            t.td:11:57: error: this needs a value that is not set
            t.td:12:1: error: `A` is already defined
            Pure
            A! traits=[Pure, ?, ?] size=1
            B! traits=[] size=1
            D! traits=[] size=3
            F! traits=[?] size=2
            G!
            H! traits=? size=1 a=1
            I! a=? b=? c=? d=?
            Last traits=[Pure] size=1
        "#]],
    );
}

#[test]
fn text_that_does_not_end_is_named() {
    let cases = ["def A { string s = \"a; }", "def A { code c = [{ a }", "/* a", "#ifdef X", "#endif", "def A { int"];
    expect![[r#"
        t.td:1:20: error: this string has no closing quote on its line
        t.td:1:25: error: expected a value, found the end of the file
        t.td:1:18: error: this code block has no `}]`
        t.td:1:24: error: expected a value, found the end of the file
        t.td:1:1: error: this comment has no end
        t.td:1:1: error: this has no `#endif`
        t.td:1:1: error: no `#ifdef` or `#ifndef` is open here
        t.td:1:12: error: expected a name, found the end of the file
    "#]]
    .assert_eq(&cases.map(|text| messages(&evaluate(text))).concat());
}

#[test]
fn a_let_may_append_and_prepend() {
    check(
        r#"class A { list<int> l = [1]; string s = "a"; }  def B : A { let append l = [2]; let prepend s = "b"; }"#,
        expect![[r#"
            B l=[1, 2] s="ba"
        "#]],
    );
}

#[test]
fn dags_and_strings_know_their_places() {
    let text = r#"def op; class Pred<string c> { string all = "(" # !subst("$x", "value", c) # !add(1, 1); }
def P : Pred<"f($x, \"q\") " "&& g()"> { dag d = !con((op (op:$inner 1:$x)), (op $y)); }"#;
    let records = evaluate(text);
    let at = |span| records.files.text(span);
    let record = records.named("P").unwrap();
    assert!(at(record.span()).starts_with("def P") && at(record.span()).ends_with('}'));

    let all = record.get("all").and_then(Value::as_text).unwrap();
    assert_eq!(all.as_str(), r#"(f(value, "q") && g()2"#);
    let sources: Vec<_> = all.sources(0..all.len()).map(|(_, span)| at(span)).collect();
    assert_eq!(sources, ["(", "f(", "value", ", ", "\"q", "\") ", "&& g()"]);
    assert_eq!(all.source_of(all.find("g()").unwrap()), Some(text.find("g()").unwrap() as u32));
    assert_eq!(all.source_of(all.len() - 1), None);

    let args = record.args("d");
    assert_eq!([at(args[0].span), at(args[1].span)], ["(op:$inner 1:$x)", "$y"]);
    let inner = args[0].value.as_dag().unwrap();
    assert_eq!([at(inner.operator.span), at(inner.args[0].span)], ["op:$inner", "1:$x"]);
}

#[test]
fn a_reader_follows_edits_of_the_file_and_of_its_includes() {
    let base = RefCell::new("#define SEEN\nclass A<int n> { int value = n; }");
    let include = |_: &str, path: &str| (path == "base.td").then(|| Source::new(path, *base.borrow()));
    let mut reader = Reader::default();
    let mut read = |rest: &str| {
        let main = Source::new("t.td", format!("#ifndef T\ninclude \"base.td\"\n#ifdef SEEN\n{rest}\n#endif\n#endif"));
        let records = reader.read(&main, &include);
        assert_eq!(messages(&records), messages(&tablegen::evaluate(&main, &include)));
        let mut given = Files::default();
        given.add(&main.name, main.text.clone());
        let def = records.iter().next().unwrap();
        let span = given.adopt(&records.files, def.span()).unwrap();
        assert_eq!(span.of(&main.text), rest);
        (records.iter().count(), def.int("value"))
    };
    assert_eq!(read("def X : A<1>;"), (1, 1));
    assert_eq!(read("def X : A<200>;"), (1, 200));
    assert_eq!(read("def X : A<oops>;"), (1, 0));
    base.replace("#define SEEN\nclass A<int n> { int value = !add(n, 1); }");
    assert_eq!(read("def X : A<200>;"), (1, 201));
}

#[test]
fn each_limit_ends_in_a_message() {
    let deep = format!("defvar a = {}{};", "[".repeat(5000), "]".repeat(5000));
    let cases = [
        deep.as_str(),
        "class A<int n> { int v = A<!add(n, 1)>.v; } def B : A<0>;",
        "class A; class A : A; def B : A;",
        r#"defvar s = !foldl("x", !range(64), text, i, text # text);"#,
        "defvar l = !foldl([], !range(500), inner, i, [inner]);",
        "defvar l = !repr(!foldl([], !range(90), inner, i, [inner, inner]));",
        "foreach i = 0...9223372036854775807 in def;",
        r#"include "t.td""#,
    ];
    let first_message = |text: &str| {
        let main = Source::new("t.td", text);
        tablegen::evaluate(&main, &|_, _| Some(main.clone())).diagnostics[0].message.clone() + "\n"
    };
    // As much stack as the browser's worker has.
    let thread = || std::thread::Builder::new().stack_size(8 << 20);
    let found = std::thread::scope(|scope| thread().spawn_scoped(scope, || cases.map(first_message)).unwrap().join());
    expect![[r#"
        this is nested over 100 deep
        this depends on values or classes over 400 deep
        this depends on values or classes over 400 deep
        reading stops here, since the TableGen needs over 512 MiB of values
        this value is nested over 100 deep
        reading stops here, since the TableGen needs over 30 million steps
        reading stops here, since the TableGen needs over 30 million steps
        this is nested over 100 deep
    "#]]
    .assert_eq(&found.unwrap().concat());
}
