//! The fuzzers' targets without a fuzzer: on the inputs that once broke them, and on seeded mutations of valid ones.

mod seeds;
mod targets;

use std::fmt::Write;
use std::{env, fs, panic, thread};

use seeds::{PIECES, TARGETS, bytecode, entries, project, seeds};

/// Without optimisation a frame is several times its size in a release.
const STACK: usize = 64 << 20;

fn survives(target: &str, bytes: &[u8], in_page: bool) -> bool {
    panic::catch_unwind(|| targets::run(target, bytes, in_page)).is_ok()
}

#[test]
fn inputs_that_once_broke_a_target() {
    let inputs = || {
        let paths = entries("tests/fuzz/found");
        assert!(!paths.is_empty());
        for path in paths {
            let target = path.extension().unwrap().to_str().unwrap();
            assert!(survives(target, &fs::read(&path).unwrap(), true), "{}", path.display());
        }
    };
    thread::Builder::new().stack_size(STACK).spawn(inputs).unwrap().join().unwrap();
}

#[test]
fn every_prefix_of_a_valid_text() {
    let text = fs::read(project("tests/fixtures/gcd-cfg.mlir")).unwrap();
    (0..=text.len()).for_each(|end| assert!(survives("mlir", &text[..end], false), "the first {end} bytes"));
}

/// Cuts the text short, or a few times puts a piece, or another part of the text, in the place of a few bytes.
fn mutate(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    if random.u8(..5) == 0 {
        bytes.truncate(random.usize(..=bytes.len()));
        return bytes;
    }
    for _ in 0..random.usize(1..4) {
        let [(start, end), (from, to)] = [6, 40].map(|longest| {
            let start = random.usize(..=bytes.len());
            (start, bytes.len().min(start + random.usize(..longest)))
        });
        let piece =
            if random.bool() { bytes[from..to].to_vec() } else { random.choice(PIECES).unwrap().bytes().collect() };
        bytes.splice(start..end, piece);
    }
    bytes
}

/// What the number of mutants is multiplied by.
fn rounds() -> u64 {
    env::var("IRSCOPE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn mutants(target: &str, count: u64) {
    let texts: Vec<_> = seeds(target).into_iter().filter(|text| text.len() < 4096).collect();
    for seed in 0..count * rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let bytes = mutate(random.choice(&texts).unwrap(), &mut random);
        assert!(survives(target, &bytes, seed % 20 == 0), "seed {seed}:\n{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn mutants_of_ir() {
    mutants("mlir", 300);
}

/// Bytes are only overwritten, since a file whose sections have the wrong lengths is refused at once.
#[test]
fn mutants_of_bytecode() {
    let mutants = || {
        let files = bytecode();
        for seed in 0..400 * rounds() {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut bytes = random.choice(&files).unwrap().clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(4..bytes.len());
                bytes[at] = if random.bool() { random.u8(..) } else { random.u8(..24) << 1 | 1 };
            }
            assert!(survives("bytecode", &bytes, false), "seed {seed}");
        }
    };
    thread::Builder::new().stack_size(STACK).spawn(mutants).unwrap().join().unwrap();
}

#[test]
fn mutants_of_patterns() {
    mutants("pdll", 150);
}

#[test]
fn mutants_of_cpp_and_drr() {
    mutants("cpp", 30);
}

#[test]
fn mutants_of_links() {
    mutants("link", 20);
}

#[test]
fn mutants_of_logs() {
    mutants("log", 60);
}

#[test]
fn mutants_of_tables() {
    mutants("table", 100);
}

#[test]
fn mutants_of_tablegen() {
    mutants("td", 400);
}

#[test]
#[ignore = "scripts/fuzz runs this, to write the seeds and a dictionary into .fuzz/corpus"]
fn write_corpus() {
    let texts = TARGETS.map(|target| (target, seeds(target).into_iter().map(String::into_bytes).collect()));
    for (target, seeds) in texts.into_iter().chain([("bytecode", bytecode())]) {
        let folder = project(".fuzz/corpus").join(target);
        fs::create_dir_all(&folder).unwrap();
        for (number, seed) in seeds.into_iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
        }
    }
    let mut dictionary = String::new();
    for piece in PIECES {
        let escaped: String = piece.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
        writeln!(dictionary, "\"{escaped}\"").unwrap();
    }
    fs::write(project(".fuzz/corpus/pieces.dict"), dictionary).unwrap();
}
