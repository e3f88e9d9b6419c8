//! What must hold for any program and any patterns. A failure prints its seed.

use std::collections::HashSet;
use std::process::Command;

use fastrand::Rng;
use irscope::ir::Use;
use irscope::rewrite::EndKind;

use super::*;

fn random_case(seed: u64) -> (String, String) {
    let mut random = Rng::with_seed(seed);
    (generate::program(&mut random), generate::patterns(&mut random))
}

/// Each value's use list, in order, after checking that the lists hold exactly the operands of live ops.
fn use_lists(ir: &Ir, seed: u64) -> Vec<Vec<Use>> {
    let defined = |op: OpId| ir.blocks_of(op).flat_map(|block| ir[block].args()).chain(ir[op].results()).copied();
    let values: Vec<_> = ir.all_ops().flat_map(defined).collect();
    let listed: Vec<_> = values.iter().flat_map(|&value| ir.uses(value).map(move |at| (at, value))).collect();
    let operands = |op: OpId| (0..).zip(ir[op].operands()).map(move |(index, value)| (Use { op, index }, value));
    let held: HashSet<_> = ir.all_ops().flat_map(operands).collect();
    assert_eq!(listed.len(), held.len(), "seed {seed}");
    assert_eq!(listed.into_iter().collect::<HashSet<_>>(), held, "seed {seed}");
    values.into_iter().map(|value| ir.uses(value).collect()).collect()
}

#[test]
fn every_state_is_consistent_reads_back_and_is_restored() {
    let mut steps = 0;
    for seed in 0..200 {
        let (source, patterns) = random_case(seed);
        let mut random = Rng::with_seed(seed);
        let mut run = Run::with(&source, &patterns, |options| {
            options.limit = 40;
            options.fold = random.bool();
            options.cse = random.bool();
        });
        let mut states = vec![(source.clone(), use_lists(&run.ir, seed))];
        loop {
            let moves = run.timeline.moves(&mut run.ir);
            let chosen = random.choice(moves).filter(|_| random.usize(..6) == 0 && states.len() < 40);
            if chosen.is_none_or(|chosen| run.timeline.choose(&mut run.ir, chosen).is_err()) && !run.step() {
                break;
            }
            let text = run.text();
            assert_eq!(structure(&read(&text, &run.dialects)), structure(&run.ir), "seed {seed}\n{text}");
            states.push((text, use_lists(&run.ir, seed)));
        }
        steps += states.len() - 1;
        for position in [random.usize(..states.len()), states.len() - 1, random.usize(..states.len()), 0] {
            run.timeline.seek(&mut run.ir, position);
            assert_eq!((run.text(), use_lists(&run.ir, seed)), states[position], "seed {seed}, step {position}");
        }
    }
    assert!(steps > 1_000, "only {steps} steps were tried");
}

#[test]
fn a_run_in_slices_takes_the_same_steps() {
    for seed in 0..50 {
        let (source, patterns) = random_case(seed);
        let start = || Run::with(&source, &patterns, |options| options.limit = 100);
        let mut sliced = start();
        while sliced.timeline.advance(&mut sliced.ir, 1) != irscope::rewrite::Progress::Ended {}
        assert_eq!(sliced.text(), start().finished().text(), "seed {seed}");
    }
}

#[test]
fn damaged_patterns_give_diagnostics_within_their_text() {
    let mut random = Rng::with_seed(7);
    for case in entries("tests/rewrite/cases").into_iter().filter(|case| case.join("patterns.pdll").exists()) {
        let (source, whole) = (load(case.join("input.mlir")), load(case.join("patterns.pdll")));
        let dialects = Dialects::bundled_for(&[&source, &whole]);
        let (ir, words) =
            (read(&source, &dialects), whole.split_inclusive([' ', '(', '<', '.', ',']).collect::<Vec<_>>());
        for _ in 0..30 {
            let mut damaged = words.clone();
            damaged[random.usize(..words.len())] =
                if random.bool() { "é" } else { words[random.usize(..words.len())] };
            let text = damaged.concat();
            let patterns = Patterns::compile(&text, &dialects);
            assert!(patterns.diagnostics().iter().all(|d| text.get(d.span.range()).is_some()), "{text}");
            let offset = random.u32(..text.len() as u32);
            assert!(irscope::patterns::pdll::complete(&text, offset, &ir, &dialects).from <= offset);

            let (mut ir, mut options) = (ir.clone(), Options::default());
            options.limit = 50;
            let mut timeline = Timeline::new(&mut ir, &dialects, patterns.into(), options);
            for op in ir.all_ops().collect::<Vec<_>>() {
                assert!(
                    timeline
                        .why(&mut ir, op, &|_, _| None)
                        .iter()
                        .all(|verdict| !verdict.sentence.contains("too many")),
                    "{text}"
                );
            }
            while timeline.step(&mut ir) {}
            timeline.abandon(&mut ir);
            assert_eq!(syntax::print(&source, &ir, &dialects).text, source);
        }
    }
}

#[test]
#[ignore = "needs MLIR 22; run scripts/compare-oracle"]
fn random_cases_agree_with_mlir() {
    let oracle = std::env::var("IRSCOPE_ORACLE").expect("IRSCOPE_ORACLE names the program that oracle/build makes");
    let cases: u64 = std::env::var("IRSCOPE_CASES").map_or(400, |cases| cases.parse().unwrap());
    let files = ["input.mlir", "patterns.pdll"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    let (mut equal, mut steps, mut refused, mut endless, mut skipped, mut crashed) = (0, 0, 0, 0, 0, 0);
    for seed in 0..cases {
        let (source, patterns) = random_case(seed);
        let run = Run::with(&source, &patterns, |options| options.limit = 2_000).finished();
        let end = run.timeline.end().unwrap();
        if end.kind == EndKind::Limit {
            skipped += 1;
            continue;
        }
        std::fs::write(&files[0], &source).unwrap();
        std::fs::write(&files[1], &patterns).unwrap();
        let ask = |flags: &[&str]| Command::new(&oracle).args(&files).args(flags).output().unwrap();
        let traced = ask(&["--trace"]);
        if traced.status.code().is_none() {
            // MLIR 22 itself dies in its matcher on a few sets of patterns.
            crashed += 1;
            continue;
        }
        let complaint = String::from_utf8_lossy(&traced.stderr);
        let context = format!("seed {seed}: {}\n{complaint}\n{source}\n{patterns}", end.message);
        match end.kind {
            EndKind::Refused => refused += 1,
            EndKind::Loop => endless += 1,
            _ => {
                assert_eq!(run.trace(), String::from_utf8_lossy(&traced.stdout), "{context}");
                let expected = read(&String::from_utf8_lossy(&ask(&[]).stdout), &run.dialects);
                assert_eq!(structure(&run.ir), structure(&expected), "{context}");
                assert_eq!(end.kind == EndKind::Sweeps, complaint.contains("ten sweeps"), "{context}");
                equal += 1;
                steps += run.timeline.steps().len();
                continue;
            }
        }
        let expected = if end.kind == EndKind::Loop { "still rewriting" } else { "still used" };
        assert!(complaint.contains(expected), "{context}");
    }
    assert!(equal > cases / 2, "only {equal} cases could be compared");
    println!(
        "{equal} equal in steps and result ({steps} steps), {refused} refused by both, {endless} endless in both, \
         not compared: {skipped} that grow without end, {crashed} on which MLIR crashes"
    );
}
