//! Random IR with all that layout has to handle: regions, blocks, loops, constants, hubs and wide ops.

use fastrand::Rng;

pub fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), text: String::new(), names: 0, scope: Vec::new() };
    writer.scope.push("%outside".into());
    for _ in 0..writer.rng.usize(1..4) {
        writer.op(0, true);
    }
    writer.text
}

struct Writer {
    rng: Rng,
    text: String,
    names: usize,
    scope: Vec<String>,
}

fn types(count: usize) -> String {
    vec!["tensor<8x128xf32>"; count].join(", ")
}

impl Writer {
    fn fresh(&mut self, count: usize) -> Vec<String> {
        self.names += count;
        (self.names - count..self.names).map(|number| format!("%v{number}")).collect()
    }

    /// Mostly few, sometimes more than fit in a row.
    fn count(&mut self, usual: usize) -> usize {
        if self.rng.u8(..40) == 0 { self.rng.usize(..40) } else { self.rng.usize(..=usual) }
    }

    fn operands(&mut self) -> Vec<String> {
        let count = self.count(3);
        let pick = |_| {
            let reach = if self.rng.u8(..4) == 0 { self.scope.len() } else { self.scope.len().min(4) };
            self.scope[self.scope.len() - 1 - self.rng.usize(..reach)].clone()
        };
        (0..count).map(pick).collect()
    }

    fn op(&mut self, depth: usize, with_regions: bool) {
        if !with_regions && self.rng.u8(..6) == 0 {
            let name = self.fresh(1).remove(0);
            self.text += &format!("{name} = arith.constant dense<1.5> : {}\n", types(1));
            return self.scope.push(name);
        }
        let operands = self.operands();
        let count = self.count(2);
        let results = self.fresh(count);
        if count > 0 {
            self.text += &format!("{} = ", results.join(", "));
        }
        self.text += &format!("\"test.{}\"({})", "op".repeat(self.rng.usize(1..9)), operands.join(", "));
        if with_regions {
            for index in 0..self.rng.usize(1..4) {
                self.text += if index == 0 { " ({\n" } else { ", {\n" };
                self.region(depth + 1);
                self.text += "}";
            }
            self.text += ")";
        }
        self.text += &format!(" : ({}) -> ({})\n", types(operands.len()), types(count));
        self.scope.extend(results);
    }

    fn region(&mut self, depth: usize) {
        let outer = self.scope.len();
        let blocks = if self.rng.u8(..4) == 0 { self.rng.usize(..7) } else { 1 };
        for block in 0..blocks {
            let count = self.count(2);
            let arguments = self.fresh(count);
            let typed: Vec<_> = arguments.iter().map(|name| format!("{name}: {}", types(1))).collect();
            self.text += &format!("^b{block}({}):\n", typed.join(", "));
            self.scope.extend(arguments);
            // A value that is used before its definition makes a cycle.
            let late = self.rng.u8(..5) == 0;
            let late = self.fresh(usize::from(late));
            self.scope.extend(late.clone());
            for _ in 0..self.rng.usize(..30 / depth / blocks + 1) {
                let with_regions = depth < 3 && self.rng.u8(..8) == 0;
                self.op(depth, with_regions);
            }
            for name in late {
                self.text +=
                    &format!("{name} = \"test.late\"({}) : ({1}) -> {1}\n", self.scope.last().unwrap(), types(1));
            }
            if blocks > 1 {
                let targets: Vec<_> =
                    (0..self.rng.usize(1..4)).map(|_| format!("^b{}", self.rng.usize(1..blocks))).collect();
                self.text += &format!("\"test.branch\"()[{}] : () -> ()\n", targets.join(", "));
            }
        }
        self.scope.truncate(outer);
    }
}
