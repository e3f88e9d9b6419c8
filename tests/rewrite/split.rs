//! Several pattern files in one text.

use irscope::patterns::split::{Part, are_companions, join, split, with_files};

use super::*;

const DRR: &str = "include \"util/Rules.td\"\ndef P : Pat<(A $x), (B $x)>;\n";
const PASS: &str = "struct S { LogicalResult matchAndRewrite(); };\n";

#[test]
fn joining_and_splitting_keep_every_file() {
    let parts = [
        Part::new("a.td", DRR),
        Part { is_helper: true, ..Part::new("my pass.cc", "int x;") },
        Part::new("Pasted", PASS),
    ];
    let text = join(&parts);
    for text in [text.clone(), text.replace('\n', "\r\n")] {
        let found: Vec<_> = split(&text).iter().map(|it| (it.name, it.is_helper, it.text.replace('\r', ""))).collect();
        assert_eq!(
            found,
            [
                ("a.td", false, DRR.into()),
                ("my_pass.cc", true, "int x;\n".into()),
                ("patterns3.cpp", false, PASS.into())
            ]
        );
    }
    assert_eq!(join(&parts[..1]), DRR);
    assert_eq!(split("//--- a comment\n//--- notes\nPattern => erase op<>;").len(), 1);
}

#[test]
fn a_file_joins_the_patterns_that_it_serves() {
    let joins = |text: &str, name: &str, new: &str| are_companions(text, &[Part::new(name, new)]);
    assert!(joins(DRR, "util.cc", "bool helper();") && joins(DRR, "pass.cc", PASS) && joins(DRR, "Rules.td", DRR));
    assert!(!joins(DRR, "other.td", DRR) && !joins(PASS, "other.cc", PASS) && !joins("", "util.cc", "bool helper();"));
}

#[test]
fn a_folder_gives_only_what_is_included() {
    let folder = [("p/util/Rules.td", "include \"util/Base.td\"\n"), ("p/util/Base.td", "\n"), ("p/Other.td", "\n")];
    let text = with_files(DRR, &[], &folder.map(|(name, text)| Source::new(name, text)));
    assert_eq!(
        split(&text).iter().map(|part| part.name).collect::<Vec<_>>(),
        ["", "p/util/Rules.td", "p/util/Base.td"]
    );
}

#[test]
fn the_patterns_of_a_helper_stay_off() {
    let pattern = "LogicalResult matchAndRewrite(arith::AndIOp op, PatternRewriter &rewriter) { return failure(); }\n";
    let count = |role: &str| {
        let text = format!("Pattern => erase op<a.b>;\n//--- pass.cc{role}\n{pattern}");
        Run::new("", &text).timeline.patterns().all().len()
    };
    assert_eq!([count(""), count(" (helpers)")], [2, 1]);
}
