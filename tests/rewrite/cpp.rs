//! C++ patterns: the forms they come in, the debugger, misuse and limits. `conformance` has the results.

use expect_test::expect;
use irscope::rewrite::EndKind;
use irscope::source::Severity;

use super::*;

pub(super) const SOURCE: &str = "func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.xori %x, %y : i32
  %1 = arith.andi %0, %y : i32
  return %1, %0 : i32, i32
}";

/// A bare `matchAndRewrite` for the `arith.andi`, as it might be pasted from a review.
fn bare(body: &str) -> String {
    format!("LogicalResult matchAndRewrite(arith::AndIOp op, PatternRewriter &rewriter) const override {{\n{body}\n}}")
}

/// How each body ends the run, and where. The IR must be as it was.
fn ends(bodies: &[&str], kind: EndKind) -> String {
    let end_of = |body: &&str| {
        let run = Run::new(SOURCE, &bare(body)).finished();
        let end = run.timeline.end().unwrap();
        assert_eq!((end.kind, &*run.text()), (kind, SOURCE), "{body}: {}{}", end.message, run.missing());
        format!("{}\n  at `{}`\n", end.message, run.timeline.patterns().files().text(end.span.unwrap()))
    };
    bodies.iter().map(end_of).collect()
}

#[test]
fn a_bare_function_and_a_lone_struct_run() {
    let function = bare("rewriter.replaceOp(op, op.getRhs()); return success();");
    let class = format!(
        "class Drop : public OpRewritePattern<arith::AndIOp> {{ public: using OpRewritePattern::OpRewritePattern;\n{function} }};"
    );
    for text in [function, class] {
        assert!(Run::new(SOURCE, &text).finished().text().contains("return %y, %0"), "{text}");
    }
}

#[test]
fn only_what_is_added_runs_and_boilerplate_is_passed_over() {
    let pattern = |name: &str, operand: &str| {
        let function = bare(&format!("rewriter.replaceOp(op, op.{operand}()); return success();"));
        format!(
            "struct {name} : OpRewritePattern<arith::AndIOp> {{ using OpRewritePattern::OpRewritePattern;\n{function} }};\n"
        )
    };
    let text = format!(
        "#include \"our/Passes.h\"\n#define DEBUG_TYPE \"ours\"\nnamespace mlir::ours {{\n#define GEN_PASS_DEF_OURS\n\
         #include \"our/Passes.h.inc\"\nnamespace {{\n{}{}\
         struct Ours : impl::OursBase<Ours> {{\n  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Ours)\n\
           void runOnOperation() override {{\n    RewritePatternSet patterns(&getContext());\n\
             patterns.add<Right>(&getContext());\n\
             if (failed(applyPatternsGreedily(getOperation(), std::move(patterns)))) signalPassFailure();\n  }}\n}};\n}}\n\
         static PassRegistration<Ours> registration;\n}}",
        pattern("Left", "getLhs"),
        pattern("Right", "getRhs"),
    );
    let mut run = Run::new(SOURCE, &text);
    assert_eq!(run.timeline.patterns().diagnostics(), []);
    expect![[r#"
        Right: matches, and is the one that the driver applies here
        Left: matches, but its file never adds it to a set of patterns
    "#]]
    .assert_eq(&run.why(3));
    assert_eq!(run.finished().trace(), "Right arith.andi\n");
}

#[test]
fn an_attempt_has_its_lines_variables_console_and_reason() {
    let text = bare(
        r#"auto inner = op.getLhs().getDefiningOp<arith::XOrIOp>();
        int users = 0;
        for (Operation *user : inner->getUsers())
          ++users;
        LLVM_DEBUG(llvm::dbgs() << "users: " << users << "\n");
        if (users != 1)
          return rewriter.notifyMatchFailure(inner, "the xor is shared");
        return success();"#,
    );
    let mut run = Run::new(SOURCE, &text);
    let op = run.op_at(3);
    let inspection = run.timeline.inspect(&mut run.ir, 0, op, &|_, _| None).unwrap();
    expect![[r#"
        Lines:
                  op = %1 = arith.andi(%0, %y)
                  rewriter = PatternRewriter
             2  auto inner = op.getLhs().getDefiningOp<arith::XOrIOp>()
                  inner = %0 = arith.xori(%x, %y)
             3  int users = 0
                  users = 0
             4  for (Operation *user : inner->getUsers())
                  user = func.return(%1, %0)
             5  ++users
                  users = 1
             4  for (Operation *user : inner->getUsers())
                  user = %1 = arith.andi(%0, %y)
             5  ++users
                  users = 2
             6  LLVM_DEBUG(llvm::dbgs() << "users: " << users << "\n")
                    users = 2
             6    llvm::dbgs() << "users: " << users << "\n"
             7  if (users != 1)
             8  return rewriter.notifyMatchFailure(inner, "the xor is shared")
          printed: users: 2
    "#]]
    .assert_eq(&format!("Lines:\n{}", inspection.explanation.transcript(run.timeline.patterns().files())));
    inspection.close(&mut run.ir);
    expect![[r#"
        pattern at line 1: the xor is shared (`users != 1` is true: `users` is 2)
          at `return rewriter.notifyMatchFailure(inner, "the xor is shared")`
    "#]]
    .assert_eq(&run.why(3));
}

#[test]
fn the_ir_follows_the_lines_forward_and_back() {
    let text = bare(
        "Value both = arith::OrIOp::create(rewriter, op.getLoc(), op.getLhs(), op.getRhs());
        rewriter.replaceOp(op, both);
        return success();",
    );
    let mut run = Run::new(SOURCE, &text);
    let op = run.op_at(3);
    let mut inspection = run.timeline.inspect(&mut run.ir, 0, op, &|_, _| None).unwrap();
    for (line, has_or, has_and) in
        [(0, false, true), (1, true, true), (2, true, false), (1, true, true), (3, true, false)]
    {
        inspection.seek(&mut run.ir, line);
        assert_eq!([run.text().contains("arith.ori"), run.text().contains("arith.andi")], [has_or, has_and], "{line}");
    }
    inspection.close(&mut run.ir);
    assert_eq!(run.text(), SOURCE);
}

#[test]
fn what_a_release_build_hides_is_caught_at_its_line() {
    let bodies = [
        "auto type = cast<ShapedType>(op.getType()); return failure();",
        "Operation *producer = op.getRhs().getDefiningOp(); return success(producer->hasOneUse());",
        "rewriter.replaceOp(op, op.getLhs()); op.getRhs(); return success();",
        "Value third = op->getOperand(2); return failure();",
        "SmallVector<int> sizes(2); sizes[2] = 1; return failure();",
        "std::optional<int> none; return success(*none);",
        "arith::OrIOp::create(rewriter, op.getLoc(), op.getLhs(), op.getRhs()); return failure();",
        "return success();",
        "op->setOperand(0, op.getRhs()); return success();",
        "rewriter.eraseOp(op); return success();",
        "int zero = 0; return success(1 / zero);",
        "assert(op->getNumOperands() == 3); return failure();",
    ];
    expect![[r#"
        `pattern at line 1` casts i32 to ShapedType, which it is not; the step is rolled back
          at `cast<ShapedType>(op.getType())`
        `pattern at line 1` calls `hasOneUse` on a null Operation; the step is rolled back
          at `producer->hasOneUse()`
        `pattern at line 1` uses arith.andi after erasing or replacing it; the step is rolled back
          at `op.getRhs()`
        `pattern at line 1` asks for operand 2 of 2; the step is rolled back
          at `op->getOperand(2)`
        `pattern at line 1` uses index 2 of a range of 2; the step is rolled back
          at `sizes[2]`
        `pattern at line 1` uses the value of an empty optional, or of a `FailureOr` that failed; the step is rolled back
          at `*none`
        `pattern at line 1` changes the IR here, and then returns failure; the step is rolled back
          at `arith::OrIOp::create(rewriter, op.getLoc(), op.getLhs(), op.getRhs())`
        `pattern at line 1` returns success and has changed nothing, so the driver would try it for ever; the step is rolled back
          at `return success()`
        `pattern at line 1` changes arith.andi behind the rewriter's back; do it through the rewriter or in `modifyOpInPlace`; the step is rolled back
          at `op->setOperand(0, op.getRhs())`
        `pattern at line 1` erases arith.andi while %1 is still operand 0 of func.return; the step is rolled back
          at `rewriter.eraseOp(op)`
        `pattern at line 1` divides by zero; the step is rolled back
          at `1 / zero`
        `pattern at line 1` fails the assertion op->getNumOperands() == 3; the step is rolled back
          at `assert(op->getNumOperands() == 3)`
    "#]].assert_eq(&ends(&bodies, EndKind::Refused));
}

#[test]
fn steps_depth_and_memory_are_limited() {
    let bodies = [
        "while (true) {}",
        "std::function<int(int)> down = [&](int n) { return down(n + 1); }; return success(down(0));",
        "SmallVector<int64_t> all(1LL << 40); return failure();",
        "std::string text = \"x\"; for (;;) text += text;",
        "for (;;) rewriter.clone(*op);",
    ];
    // Without optimisation a frame is several times its size in a release.
    let said = std::thread::Builder::new().stack_size(256 << 20).spawn(move || ends(&bodies, EndKind::Limit));
    expect![[r#"
        `pattern at line 1` takes over 20000000 steps, which is the limit; it may loop for ever
          at `true`
        `pattern at line 1` nests calls and expressions over 400 deep, which is the limit
          at `down(n + 1)`
        `pattern at line 1` makes a container of over 4194304 elements, which is the limit
          at `SmallVector<int64_t> all(1LL << 40)`
        `pattern at line 1` makes a container of over 4194304 elements, which is the limit
          at `text += text`
        `pattern at line 1` takes over 20000000 steps, which is the limit; it may loop for ever
          at `rewriter.clone(*op)`
    "#]]
    .assert_eq(&said.unwrap().join().unwrap());
}

#[test]
fn what_is_unknown_is_named_and_never_guessed() {
    let bodies = [
        "if (!isProfitable(op)) return failure(); return success();",
        "OurAnalysis analysis(op); return failure();",
        "std::system(\"ls\"); return failure();",
        "op.computeCost(); return failure();",
        "std::set<int, std::greater<int>> falling; return failure();",
    ];
    let said: String = bodies.iter().map(|body| Run::new(SOURCE, &bare(body)).missing()).collect();
    expect![[r#"
        pattern at line 1: it needs `isProfitable`, which is not defined
          at `isProfitable`
        pattern at line 1: it needs `OurAnalysis`, which is not defined
          at `OurAnalysis`
        pattern at line 1: it needs `std::system`, which is not defined
          at `std::system`
        pattern at line 1: it needs the member `computeCost`, which irscope does not have
          at `computeCost`
        pattern at line 1: it uses `set` with arguments that it does not allow
          at `std::set<int, std::greater<int>>`
    "#]]
    .assert_eq(&said);
}

#[test]
fn an_array_has_its_length_and_an_empty_splat_its_value() {
    for check in [
        "std::array<int64_t, 4> a; a[3] = 1; bool holds = a.size() == 4 && a[3] == 1;",
        "using Pair = std::array<int, 2>; Pair a{7}; ArrayRef<int> b = a; bool holds = b.size() == 2 && b[1] == 0;",
        "auto make = []() -> std::array<int, 3> { return {}; }; bool holds = make().size() == 3;",
        "bool holds = matchPattern(op->getAttr(\"k\"), m_One());",
    ] {
        let body =
            format!("{check} if (!holds) return failure(); rewriter.replaceOp(op, op.getRhs()); return success();");
        let run =
            Run::new(&SOURCE.replace("%0, %y :", "%0, %y {k = dense<1> : tensor<0xi32>} :"), &bare(&body)).finished();
        assert!(
            run.text().contains("return %y, %0"),
            "{check}: {}{}",
            run.timeline.end().unwrap().message,
            run.missing()
        );
    }
}

/// What becomes of the only op of that name in `source` when `check` sets `holds`: `true`, `false`, or why it is not known.
pub(super) fn answer(source: &str, root: &str, helpers: &str, check: &str) -> String {
    let pattern = format!(
        "{helpers}
         LogicalResult matchAndRewrite({root} op, PatternRewriter &rewriter) const override {{
           if (op->hasAttr(\"holds\")) return failure();
           {check}
           rewriter.modifyOpInPlace(op, [&] {{ op->setAttr(\"holds\", rewriter.getBoolAttr(holds)); }});
           return success();
         }}"
    );
    let run = Run::new(source, &pattern).finished();
    let marked = run.ir.all_ops().find_map(|op| run.ir.attr(op, "holds")).map(|attr| run.ir.context.attr_text(attr));
    let skipped = run.timeline.skipped().first().map(|it| it.reason.clone());
    marked.or(skipped).unwrap_or_else(|| run.missing() + &run.timeline.end().unwrap().message)
}

#[test]
fn one_call_chooses_anew_for_other_arguments() {
    let helpers = "
        int kind(int) { return 1; }
        int kind(int64_t) { return 2; }
        int kind(ArrayRef<Type>) { return 3; }
        int kind(ArrayRef<Attribute>) { return 4; }
        int kind(IntegerAttr) { return 5; }
        int kind(StringAttr) { return 6; }
        int kind(std::pair<int, Type>) { return 7; }
        int kind(std::pair<int, Attribute>) { return 8; }
        template <typename T> int width(T *) { return sizeof(T); }";
    for check in [
        "bool holds = all(1, 2L, 1) == 121;",
        "bool holds = all(SmallVector<Type>{type}, SmallVector<Attribute>{text}, SmallVector<Type>()) == 343;",
        // A handle may be of a more derived class than it is seen as.
        "bool holds = all(number, text, number) == 565;",
        "bool holds = all(std::make_pair(1, type), std::make_pair(1, text)) == 78;",
        "int16_t a; int64_t b; auto of = [](auto it) { return width(it); }; bool holds = of(&a) == 2 && of(&b) == 8;",
    ] {
        let check = format!(
            "Type type = op.getType();
             Attribute text = rewriter.getStringAttr(\"a\"), number = rewriter.getIndexAttr(1);
             auto one = [](auto it) {{ return kind(it); }};
             auto all = [&](auto... them) {{ int digits = 0; ((digits = 10 * digits + one(them)), ...); return digits; }};
             {check}"
        );
        assert_eq!(answer(SOURCE, "arith::AndIOp", helpers, &check), "true", "{check}");
    }
}

#[test]
fn matchers_see_numbers_and_splats_of_their_own_kind() {
    let matchers = "m_Zero m_NonZero m_One m_AnyZeroFloat m_PosZeroFloat m_NegZeroFloat m_OneFloat m_NaNFloat m_PosInfFloat m_NegInfFloat";
    for (constant, expected) in [
        ("0 : i8", "m_Zero"),
        ("true", "m_NonZero m_One"),
        ("dense<-1> : tensor<2xi8>", "m_NonZero"),
        ("dense<[0, 1]> : tensor<2xi8>", ""),
        ("0.0 : f32", "m_AnyZeroFloat m_PosZeroFloat"),
        ("dense<-0.0> : vector<2xf16>", "m_AnyZeroFloat m_NegZeroFloat"),
        ("1.0 : f64", "m_OneFloat"),
        ("0x7FC00000 : f32", "m_NaNFloat"),
        ("0x7F800000 : f32", "m_PosInfFloat"),
        ("0xFF800000 : f32", "m_NegInfFloat"),
    ] {
        let source = format!(
            "%0 = arith.constant {constant}\n\"toy.use\"(%0) : ({}) -> ()",
            constant.split(" : ").nth(1).unwrap_or("i1")
        );
        let check = matchers.split(' ').map(|it| {
            let wanted = expected.split(' ').any(|one| one == it);
            format!(
                "matchPattern(op.getResult(), {it}()) == {wanted} && matchPattern(op.getValue(), {it}()) == {wanted}"
            )
        });
        let check = format!("bool holds = {};", check.collect::<Vec<_>>().join(" && "));
        assert_eq!(answer(&source, "arith::ConstantOp", "", &check), "true", "{constant}");
    }
    let source = "%0 = arith.constant 7 : i32\n%1 = arith.andi %0, %0 : i32\n\"toy.use\"(%1) : (i32) -> ()";
    let check = "APInt number; IntegerAttr integer; FloatAttr real;
        bool holds = matchPattern(op, m_Op<arith::AndIOp>(m_ConstantInt(&number), m_Constant(&integer)))
          && number == 7 && integer.getInt() == 7 && !matchPattern(op.getLhs(), m_Constant(&real)) && !real;";
    assert_eq!(answer(source, "arith::AndIOp", "", check), "true");
}

#[test]
fn an_inc_file_is_read_unless_tablegen_wrote_it() {
    let is_read = |name: &str, heading: &str| {
        let text = format!("#include \"{name}\"\n{}", bare("return failure(seven() == 7);"));
        let found = Source::new(name, format!("{heading}\nint seven() {{ return 7; }}"));
        let mut sources = Sources::new(vec![Source::new("pass.cpp", text)]);
        let include = |_: &str, _: &str| Some(found.clone());
        sources.include = &include;
        Run::from_sources(SOURCE, &sources, |_| {}).missing().is_empty()
    };
    assert!(is_read("Helpers.hpp.inc", "// Ours."));
    assert!(!is_read("Rewrites.inc", "/*===- TableGen'erated file ---*/"));
    assert!(!is_read("Ops.h.inc", ""));
}

#[test]
fn checks_and_fatal_logs_of_abseil_stop_the_pattern() {
    let helper =
        "int operands(Operation *absl_nonnull op) { CHECK_EQ(op->getNumOperands(), LEAST) << \"why\"; return LEAST; }";
    let with = |least: u32| {
        answer(SOURCE, "arith::AndIOp", &format!("#define LEAST {least}\n{helper}"), "bool holds = operands(op) == 2;")
    };
    assert_eq!(with(2), "true");
    assert!(with(3).contains("fails the check"), "{}", with(3));
    let logging = |line: &str| answer(SOURCE, "arith::AndIOp", "", &format!("{line} << op; bool holds = true;"));
    assert_eq!([logging("VLOG(2)"), logging("LOG(ERROR)")], ["true", "true"]);
    assert!(logging("LOG(FATAL)").contains("comes to LOG(FATAL)"));
}

#[test]
fn two_local_types_of_one_name_are_refused() {
    let body = "{ enum { Low = 1 }; } { enum { Low = 2 }; } return failure();";
    assert!(Run::new(SOURCE, &bare(body)).missing().contains("defines `Low` twice in one function"));
}

#[test]
fn a_member_that_is_specialised_runs_only_for_its_own_op() {
    let special = |op: &str, operand: &str| {
        format!(
            "template <> LogicalResult Pick<arith::{op}>::matchAndRewrite(arith::{op} op, PatternRewriter &rewriter) const {{
               rewriter.replaceOp(op, op.{operand}());
               return success();
             }}\n"
        )
    };
    let patterns = format!(
        "template <typename Op> struct Pick : OpRewritePattern<Op> {{
           using OpRewritePattern<Op>::OpRewritePattern;
           LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {{ return failure(); }}
         }};\n{}{}",
        special("XOrIOp", "getLhs"),
        special("AndIOp", "getRhs")
    );
    let added = "void populate(RewritePatternSet &set) { set.add<Pick<arith::AndIOp>, Pick<arith::XOrIOp>>(set.getContext()); }";
    for text in [format!("{patterns}{added}"), patterns] {
        let run = Run::new(SOURCE, &text).finished();
        assert!(run.text().contains("return %y, %x"), "{}{}", run.text(), run.missing());
    }
}

#[test]
fn a_new_operand_type_is_judged_by_what_the_step_leaves_and_what_tables_know() {
    let severity = |user: &str, more: &str| {
        let source = format!("func.func @f(%x: i32) -> i32 {{\n  %0 = arith.andi %x, %x : i32\n  {user}\n}}");
        let body = format!(
            "auto narrow = arith::TruncIOp::create(rewriter, op.getLoc(), rewriter.getI8Type(), op.getLhs());
             Value wide = op.getLhs();
             rewriter.replaceOp(op, narrow);
             {more}
             return success();"
        );
        Run::new(&source, &bare(&body)).finished().timeline.steps()[0].problem.as_ref().map(|it| it.severity)
    };
    assert_eq!(severity("return %0 : i32", ""), Some(Severity::Error));
    assert_eq!(severity("\"my.use\"(%0) : (i32) -> ()\n  return %x : i32", ""), Some(Severity::Warning));
    assert_eq!(severity("return %0 : i32", "rewriter.replaceOp(narrow, wide);"), None);
}

#[test]
fn the_users_function_goes_before_one_of_a_header_that_they_may_not_include() {
    let own = "namespace ours { int64_t linearize(ArrayRef<int64_t>, ArrayRef<int64_t>) { return 77; } }";
    for using in ["using namespace ours;", "using ours::linearize;"] {
        let check = "bool holds = linearize({1}, {2}) == 77;";
        assert_eq!(answer(SOURCE, "arith::AndIOp", &format!("{own} {using}"), check), "true", "{using}");
    }
}

#[test]
fn a_write_that_would_be_lost_is_refused() {
    let check =
        "SmallVector<int> all = {1}; auto view = MutableArrayRef<int>(all); view[0] = 9; bool holds = all[0] == 9;";
    let said = answer(SOURCE, "arith::AndIOp", "", check);
    assert_eq!(said, "writes to an element of a range that irscope keeps only a copy of");
}
