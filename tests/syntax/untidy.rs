//! Text that is valid but unusual, edited by hand, or in a dialect that has no table.

use super::{check, read};
use expect_test::expect;
use irscope::ir::ParameterValue;

#[test]
fn slashes_in_the_body_of_a_type_or_attribute_start_no_comment() {
    check(
        r#"
func.func @f(%u: !web.url<https://example.org/a>) { // a comment with a {
  "web.get"(%u) {via = #web.hop<left // right>, n = dense<[1, // one>
     2]> : tensor<2xi8>} : (!web.url<https://example.org/a>) -> ()
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%u: !web.url<https://example.org/a>)
              web.get(%u@1) n=dense<[1, 2]> : tensor<2xi8> via=#web.hop<left // right>
              func.return()
        "#]],
    );
}

#[test]
fn a_nested_region_may_not_define_a_name_again_unless_its_op_may_shadow() {
    check(
        r#"
func.func @f(%n: index, %w: i32) {
  scf.for %i = %n to %n step %n {
    %w = arith.constant 1 : i32
  }
  %r = emitc.expression %w : (i32) -> i32 {
    %m = mul %w, %w : (i32, i32) -> i32
    yield %m : i32
  }
  my.kernel(%n: index) {
    my.use %n
  }
  my.launch %w = %n {
    my.use %w
  }
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%n: index, %w: i32)
              scf.for(%n@1, %n@1, %n@1)
               ^(%i: index)
                arith.constant() value=1 : i32 -> %w: i32
                +scf.yield()
              emitc.expression(%w@1) -> %r: i32
               ^(%w: i32)
                emitc.mul(%w@5, %w@5) -> %m: i32
                emitc.yield(%m@6)
              ~my.kernel(%n@1)
                ~my.use(%n@1)
              ~my.launch(%n@1)
               ^(%w: index)
                ~my.use(%w@12)
              func.return()
            3:5: warning (invalid): %w is defined in a region around this one too; uses here mean this one
        "#]],
    );
}

#[test]
fn dots_stand_for_ops_that_are_left_out() {
    let text = "
func.func @f(%a: f32) -> f32 {
  my.log %a
  ...
  return %late : f32
}
func.func @g(%x: f32) -> f32 {...}
my.func @h() { … }";
    check(
        text,
        expect![[r#"
        func.func() sym_name="f"
         ^(%a: f32)
          ~my.log(%a@1)
          func.return(%late)
        func.func() sym_name="g"
         ^(%x: f32)
        ~my.func() sym_name="h"
        3:3: warning: ops are left out here
        4:10: warning: %late is not defined; it is shown as an outside input
        6:31: warning: ops are left out here
        7:16: warning: ops are left out here
    "#]],
    );
    let (parsed, dialects) = read(text);
    assert_eq!(irscope::analysis::verify(&parsed.ir, &dialects), []);
}

#[test]
fn locations_without_loc_are_read() {
    let (parsed, _) = read(
        r#"#loc1 = a.py:1:2
func.func @f(%x: i8 <stdin>:1:14, %y: i8 [unknown]) -> i8 {
  %0 = arith.addi %x, %y : i8 "sum"(lib/a-b.py:3:4)
  %1 = my.neg %0 : i8 [a.py:5:6, "other"]
  %2 = my.neg %1 : i8 inner.py:1:1
 at outer.py:2:2
  return %2 : i8 "just a name"
} a.py:7:1"#,
    );
    let ir = &parsed.ir;
    let args = ir.all_ops().flat_map(|op| ir.blocks_of(op)).flat_map(|block| ir[block].args());
    let locations = args.map(|&arg| ir[arg].location()).chain(ir.all_ops().skip(1).map(|op| ir[op].location()));
    let locations: Vec<_> = locations.map(|location| ir.context.attr_text(location.unwrap())).collect();
    assert_eq!(parsed.diagnostics, []);
    expect![[r#"
        loc("<stdin>":1:14)
        loc(unknown)
        loc("a.py":7:1)
        loc("sum"("lib/a-b.py":3:4))
        loc(fused["a.py":5:6, "other"])
        loc(callsite("inner.py":1:1 at "outer.py":2:2))
        loc("just a name")"#]]
    .assert_eq(&locations.join("\n"));
}

#[test]
fn ports_are_declarations_wherever_they_stand() {
    check(
        "
hw.extern @ram, @Schema(in %addr: i6, out word: i16)
hw.part @p(%in: i8) -> (%out: i8) {
  hw.assign %out = %in : i8
}
hw.unit @u(in %d: i2 domains [%rail], in %rail: i1) {
  hw.use %d, %rail
}",
        expect![[r#"
            ~hw.extern() (symbol)=@Schema sym_name="ram"
            ~hw.part() sym_name="p"
             ^(%in: i8, %out: i8)
              ~hw.assign(%out@2, %in@2)
            ~hw.unit() sym_name="u"
             ^(%d: i2, %rail: i1)
              ~hw.use(%d@5, %rail@5)
        "#]],
    );
}

#[test]
fn a_lone_type_goes_to_the_result_only_where_the_text_shows_that_the_op_keeps_it() {
    check(
        "
hw.module @m(in %a: i4, in %b: i4) {
  %odd = comb.parity %a : i4
  %pair = hw.array %a, %b : i4
  %pick = comb.mux %odd, %a, %b : i4
  %less = comb.cmp %a, %b : i4
  %sum = comb.add %a, %b : i4
  %again = comb.add %b, %b : i4
  %zero = hw.constant 0 : i4
  hw.output %sum, %less : i4, i1
}",
        expect![[r#"
            ~hw.module() sym_name="m"
             ^(%a: i4, %b: i4)
              ~comb.parity(%a@1) -> %odd: ?
              ~hw.array(%a@1, %b@1) -> %pair: ?
              ~comb.mux(%odd@2, %a@1, %b@1) -> %pick: ?
              ~comb.cmp(%a@1, %b@1) -> %less: i1
              ~comb.add(%a@1, %b@1) -> %sum: i4
              ~comb.add(%b@1, %b@1) -> %again: i4
              ~hw.constant() (literal)=0 : i4 -> %zero: i4
              ~hw.output(%sum@6, %less@5)
        "#]],
    );
}

#[test]
fn an_op_without_a_table_gets_no_attribute_that_its_text_does_not_name() {
    check(
        r#"
%a = my.constant 4 : i8
my.call @f() : () -> ()
%b = my.shard %a axes={"data", "model"} mode = fast dims = [1, 2] {real} : i8 -> i8"#,
        expect![[r#"
            ~my.constant() (literal)=4 : i8 -> %a: i8
            ~my.call() (symbol)=@f
            ~my.shard(%a@1) axes={"data", "model"} dims=[1, 2] mode=fast real=unit -> %b: i8
        "#]],
    );
}

#[test]
fn a_slip_with_a_brace_or_a_percent_sign_is_one_error_at_its_place() {
    let text = "module {
  func.func @f(%a: i8) -> i8 {
    %0 = arith.addi %a, %a : i8
    %1 = arith.muli %0, %a : i8
    return %1 : i8
  }
  func.func private @g()
}";
    let slips = [
        ("%a, %a : i8", "%a, %a : i8 }"),
        ("%a, %a : i8", "%a, %a : i8 {"),
        ("    %1 =", "    }\n    %1 ="),
        ("i8 {", "i8"),
        ("  }\n", ""),
        ("%1 =", "1 ="),
        ("muli %0, %a", "muli %0, a"),
    ];
    let errors = slips.map(|(right, wrong)| {
        let (parsed, _) = read(&text.replacen(right, wrong, 1));
        let lines = irscope::source::LineIndex::new(&parsed.text);
        assert!(parsed.diagnostics.len() <= 2, "{:?}", parsed.diagnostics);
        let errors = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors
            .map(|error| format!("{}: {}\n", lines.position(error.span.start).line, error.message))
            .collect::<String>()
    });
    expect![[r#"
        3: this `}` closes nothing
        3: this `{` is not closed
        4: this `}` closes nothing
        2: a `{` is missing here: the `}` on line 6 closes nothing
        2: this `{` is not closed; by the indentation, a `}` is missing after line 5
        4: the name of a value begins with `%`; write `%1`
        4: the name of a value begins with `%`; write `%a`
    "#]]
    .assert_eq(&errors.concat());
}

#[test]
fn dialect_types_attributes_and_affine_maps_have_structure() {
    let (parsed, _) = read(
        r#"%a = "t.a"() {dot = #hlo.dot<lhs = [1, 2], mode = fast, mesh = <@m, [{"x"}]>>, case = #hlo<precision HIGH>,
          map = affine_map<(i, j)[n] -> (i * 4 - j, (n + 7) floordiv 2 mod 3)>} : () -> !tt.ptr<f32, 1>"#,
    );
    let ir = &parsed.ir;
    let (context, op) = (&ir.context, ir.all_ops().last().unwrap());
    let parameters = |name| context.attr_parameters(ir.attr(op, name).unwrap()).unwrap();
    assert!(
        matches!(parameters("dot").get(context, "lhs"), Some(&ParameterValue::Attr(list)) if context.as_ints(list) == Some(vec![1, 2]))
    );
    assert!(matches!(parameters("dot").get(context, "mesh"), Some(ParameterValue::List(items)) if items.len() == 2));
    assert_eq!(context.attr_text(parameters("dot").symbols[0]), "@m");
    assert_eq!((&*parameters("case").name, parameters("case").keyword(context)), ("hlo.precision", Some("HIGH")));

    let pointer = context.type_parameters(ir[ir[op].results()[0]].ty().unwrap()).unwrap();
    assert_eq!((pointer.mnemonic(), context.type_text(pointer.first_type(context).unwrap())), ("ptr", "f32".into()));

    let map = context.affine_map(ir.attr(op, "map").unwrap()).unwrap();
    assert_eq!(
        map.results.iter().map(|result| result.evaluate(&[3, 5], &[-10])).collect::<Vec<_>>(),
        [Some(7), Some(1)]
    );
    assert_eq!(map.to_string(), "affine_map<(d0, d1)[s0] -> (d0 * 4 - d1, ((s0 + 7) floordiv 2) mod 3)>");
}
