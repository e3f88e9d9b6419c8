//! Which op of the program each dump is about.
//!
//! A header has at most the op's own name, and many ops may share that. Then the evidence is, from the strongest: the
//! dump's folder, what is inside the op, the Before dump of the same run, the order of the passes (each op of a kind
//! goes through the same ones), and which candidate's text the dump resembles.

use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

use super::anchor::Anchor;
use super::dump::Dump;
use super::header::When;
use super::outline::{Item, Path, name_hash, segment};
use super::program::{Program, Version};
use super::restart::Compilation;
use super::schedule::Schedule;
use super::similarity::Tokens;

#[derive(Default)]
pub(super) struct Placement {
    /// Of the op that the pass ran on.
    pub path: Path,
    pub anchor: Option<Anchor>,
    /// Other ops that the dump could as well be of.
    pub alternatives: Vec<Anchor>,
    /// The first dump of the same program.
    pub compilation: usize,
    /// Ops that were dumped before their place was known, and turn out to be inside this one.
    pub absorbed: Vec<Path>,
}

impl Placement {
    /// The path of the op whose text `dump` has.
    pub fn dumped(&self, dump: &Dump) -> &[u64] {
        if dump.header.is_module_scope { &[] } else { &self.path }
    }
}

pub(super) fn place(text: &str, dumps: &[Dump]) -> Vec<Placement> {
    let mut placer = Placer {
        program: Program::new(text, dumps),
        compilation: Compilation::default(),
        stage: Stage::default(),
        folders: FxHashMap::default(),
        extra_modules: 0,
        placements: Vec::new(),
    };
    for (at, dump) in dumps.iter().enumerate() {
        let placement = placer.place(at);
        placer.compilation.add(dump);
        placer.placements.push(Placement { compilation: placer.compilation.first, ..placement });
    }
    placer.placements
}

type Candidate = (Path, Version);

/// The dumps between two passes on the whole program.
#[derive(Default)]
struct Stage {
    first: usize,
    /// For each op that has been dumped in it: its text at the start, and its dumps.
    histories: FxHashMap<Path, (Version, Vec<usize>)>,
    /// The dumps of the ops of each name in all of the stage, once that was needed.
    by_name: Option<FxHashMap<u64, Vec<usize>>>,
    schedules: FxHashMap<u64, Schedule>,
    /// The ops that a dump could have been of. After one guess, it is not known which of them has which text.
    confused: FxHashSet<Path>,
    tokens: FxHashMap<Version, Tokens>,
}

impl Stage {
    fn dumps_of(&self, path: &Path) -> &[usize] {
        self.histories.get(path).map_or(&[], |(_, dumps)| dumps)
    }
}

struct Placer<'a> {
    program: Program<'a>,
    compilation: Compilation,
    stage: Stage,
    folders: FxHashMap<&'a str, Path>,
    /// How many modules were made up, each for an op whose name another has, while the whole is not known.
    extra_modules: usize,
    placements: Vec<Placement>,
}

/// Keeps the candidates for which `rank` is least.
fn keep_best<R: Ord>(candidates: &mut Vec<Candidate>, rank: impl FnMut(&Candidate) -> R) {
    if candidates.len() > 1 {
        let ranks: Vec<_> = candidates.iter().map(rank).collect();
        let best = ranks.iter().min();
        let mut ranks = ranks.iter();
        candidates.retain(|_| ranks.next() == best);
    }
}

impl<'a> Placer<'a> {
    fn place(&mut self, at: usize) -> Placement {
        let text = self.program.text;
        let dumps = self.program.dumps;
        let dump = &dumps[at];
        if !dump.has_op() {
            let before = (self.compilation.first..at).rfind(|&before| dump.header.ends(&dumps[before].header));
            let path = before.map(|before| self.placements[before].path.clone()).unwrap_or_default();
            return Placement { anchor: self.program.anchor(&path), path, ..Placement::default() };
        }
        let mut placement = Placement::default();
        let mut name = self.target(at);
        if dump.header.is_module_scope || name.is_none() {
            let previous = self.program.root.map(|dump| Version { dump, item: 0 });
            if previous.is_some() && self.compilation.is_left_at(&self.program, at, previous) {
                self.start_compilation(at);
            }
            self.program.replace(&Path::new(), at);
            name = name.filter(|&name| self.program.named(name).next().is_some());
        }
        let Some(name) = name else {
            self.stage = Stage { first: at + 1, ..Stage::default() };
            return placement;
        };
        let mut candidates = self.choose(at, name).into_iter();
        let chosen = candidates.next();
        let is_other_op = !dump.header.is_module_scope
            && self.compilation.is_left_at(&self.program, at, chosen.as_ref().map(|it| it.1));
        placement.path = match chosen {
            Some((path, _)) if !is_other_op => {
                placement.alternatives = candidates.filter_map(|(path, _)| self.program.anchor(&path)).collect();
                path
            }
            _ if is_other_op && self.program.root.is_some() => {
                self.start_compilation(at);
                vec![segment(name, 0)]
            }
            _ if self.program.named(name).next().is_none() => vec![segment(name, 0)],
            _ => {
                self.extra_modules += 1;
                vec![segment(name_hash("module", ""), self.extra_modules - 1), segment(name, 0)]
            }
        };
        self.record(at, &placement.path);
        if !dump.header.is_module_scope {
            if self.program.root.is_none() && self.program.get(&placement.path).is_none() {
                placement.absorbed = self.absorb(&dump.outline(text).items[1..]);
            }
            self.program.replace(&placement.path, at);
        }
        placement.anchor = self.program.anchor(&placement.path);
        placement
    }

    fn start_compilation(&mut self, at: usize) {
        self.program.remove(&Path::new());
        self.compilation = Compilation::starting_at(at);
        self.stage = Stage { first: at, ..Stage::default() };
        self.extra_modules = 0;
    }

    fn record(&mut self, at: usize, path: &Path) {
        let dump = &self.program.dumps[at];
        let start = self.program.get(path).unwrap_or(Version { dump: at, item: 0 });
        let (_, history) = self.stage.histories.entry(path.clone()).or_insert((start, Vec::new()));
        history.push(at);
        self.folders.extend(dump.folder.as_deref().map(|folder| (folder, path.clone())));
    }

    /// Forgets the ops without a place that have the names of `items`.
    fn absorb(&mut self, items: &[Item]) -> Vec<Path> {
        let has_no_place = |path: &&Path| self.program.get(&path[..path.len() - 1]).is_none();
        let namesake = |name| self.program.named(name).map(|(path, _)| path).filter(has_no_place).last().cloned();
        let paths: Vec<_> = items.iter().filter_map(|item| namesake(item.name)).collect();
        paths.iter().for_each(|path| self.program.remove(path));
        paths
    }

    /// The name of the op that the pass ran on, unless that is the whole program.
    fn target(&self, at: usize) -> Option<u64> {
        let program = &self.program;
        let dump = &program.dumps[at];
        let top = dump.top(program.text);
        if dump.header.is_module_scope {
            return dump.header.target.filter(|&target| target != top.name);
        }
        let root = program.root.map(|root| program.dumps[root].top(program.text));
        let root = root.filter(|root| root.name == top.name);
        let nested = program.named(top.name).map(|(_, version)| self.new_children(at, &program.item(version).children));
        let is_nested = match (nested.min(), root) {
            (None, _) => root.is_none() && !dump.is_module && !top.symbol.is_empty(),
            (Some(_), None) => true,
            (Some(nested), Some(root)) => {
                let shares_some = nested < top.children.len() || top.children.is_empty();
                shares_some && nested <= self.new_children(at, &root.children)
            }
        };
        is_nested.then_some(top.name)
    }

    /// How many of the ops directly inside the dumped one are not among `known`.
    fn new_children(&self, at: usize, known: &[u64]) -> usize {
        let count =
            |names: &[u64], name| names.partition_point(|&it| it <= name) - names.partition_point(|&it| it < name);
        let children = self.program.dumps[at].top(self.program.text).children.chunk_by(u64::eq);
        children.map(|same| same.len().saturating_sub(count(known, same[0]))).sum()
    }

    /// The op of that name that the dump is most likely of, then any that the log does not rule out.
    fn choose(&mut self, at: usize, name: u64) -> Vec<Candidate> {
        let dumps = self.program.dumps;
        let header = &dumps[at].header;
        let mut candidates: Vec<_> = self.program.named(name).map(|(path, version)| (path.clone(), version)).collect();
        let namesakes = candidates.len();
        if let Some(folder) = dumps[at].folder.as_deref() {
            self.keep_by_folder(&mut candidates, folder);
        }
        if !header.is_module_scope {
            keep_best(&mut candidates, |(_, version)| self.new_children(at, &self.program.item(*version).children));
        }
        if candidates.len() < 2 {
            return candidates;
        }
        let schedule = self.schedule(name, namesakes, at);
        let open = |path: &Path| self.stage.dumps_of(path).last().copied().filter(|&it| header.ends(&dumps[it].header));
        keep_best(&mut candidates, |(path, _)| {
            (open(path).is_none(), schedule.has_adjacent_pairs && open(path) != at.checked_sub(1))
        });
        if header.is_module_scope {
            keep_best(&mut candidates, |(path, _)| !self.changes_at(at, path));
        }
        keep_best(&mut candidates, |(path, _)| {
            let position = self.stage.dumps_of(path).len();
            (schedule.pipeline.get(position) != Some(&header.key), schedule.is_sequential && position == 0)
        });
        let mut others = Vec::new();
        if !header.is_module_scope && candidates.len() > 1 {
            self.keep_by_text(&mut candidates, at);
            others.extend(candidates.iter().filter(|_| !schedule.is_sequential).cloned());
        }
        self.keep_next(&mut candidates, at);
        let lines = |version| self.program.text_of(version).lines().map(str::trim);
        others.retain(|(_, version)| !lines(*version).eq(lines(candidates[0].1)));
        let confused = &mut self.stage.confused;
        if !others.is_empty() {
            confused.extend(others.iter().chain(&candidates).map(|(path, _)| path.clone()));
        }
        if confused.contains(&candidates[0].0) {
            let others =
                self.program.named(name).filter(|(path, _)| **path != candidates[0].0 && confused.contains(*path));
            candidates.extend(others.map(|(path, version)| (path.clone(), version)).collect::<Vec<_>>());
        }
        candidates
    }

    fn keep_by_text(&mut self, candidates: &mut Vec<Candidate>, at: usize) {
        let dump = &self.program.dumps[at];
        let own = Tokens::new([&self.program.text[dump.op.clone()]]);
        if dump.header.when == When::Before {
            keep_best(candidates, |(_, version)| !own.has_same_lines(self.tokens(*version)));
        }
        // By now one candidate may have been through the same passes as this dump, and would resemble it for that.
        keep_best(candidates, |(path, version)| {
            own.novelty(self.tokens(self.stage.histories.get(path).map_or(*version, |history| history.0)))
        });
    }

    fn tokens(&mut self, version: Version) -> &Tokens {
        self.stage.tokens.entry(version).or_insert_with(|| Tokens::new([self.program.text_of(version)]))
    }

    /// A folder is named `func_func_main`, and is inside those of the ops around that function.
    fn keep_by_folder(&self, candidates: &mut Vec<Candidate>, folder: &str) {
        if let Some(known) = self.folders.get(folder) {
            return keep_best(candidates, |(path, _)| path != known);
        }
        let is_taken = |path: &Path| self.folders.values().any(|other| other == path);
        if self.program.root.is_none() {
            candidates.retain(|(path, _)| !is_taken(path));
        }
        keep_best(candidates, |(path, _)| {
            let around = (1..=path.len()).rev().filter_map(|length| self.program.get(&path[..length]));
            let symbols = around.map(|version| &self.program.item(version).symbol);
            let names = symbols.zip(folder.rsplit('/'));
            let misfits = names.filter(|(symbol, name)| !symbol.is_empty() && !name.ends_with(&format!("_{symbol}")));
            (misfits.count(), is_taken(path))
        });
    }

    /// With module scope, whether the op at `path` differs across the pass of the dump `at`.
    fn changes_at(&self, at: usize, path: &Path) -> bool {
        let Program { text, dumps, .. } = self.program;
        let other = if dumps[at].header.when == When::Before { Some(at + 1) } else { at.checked_sub(1) };
        let text_in = |dump: &Dump| {
            let outline = dump.outline(text);
            outline.find(path).map(|index| &text[outline.items[index].range.clone()])
        };
        other.and_then(|other| dumps.get(other)).is_some_and(|other| text_in(other) != text_in(&dumps[at]))
    }

    fn schedule(&mut self, name: u64, ops: usize, at: usize) -> Schedule {
        let dumps = self.program.dumps;
        if self.stage.by_name.is_none() {
            let mut by_name = FxHashMap::<u64, Vec<usize>>::default();
            for other in (self.stage.first..dumps.len()).filter(|&other| dumps[other].has_op()) {
                match self.target(other) {
                    Some(name) => by_name.entry(name).or_default().push(other),
                    None if other > at => break,
                    None => {}
                }
            }
            self.stage.by_name = Some(by_name);
        }
        let own = self.stage.by_name.as_ref().and_then(|by_name| by_name.get(&name)).map_or(&[][..], Vec::as_slice);
        let schedule = self.stage.schedules.entry(name).or_insert_with(|| Schedule::new(dumps, own, ops)).clone();
        // Until the whole is dumped, more ops of this name may turn up.
        match self.program.root {
            Some(_) => schedule,
            None => Schedule { has_adjacent_pairs: schedule.has_adjacent_pairs, ..Schedule::default() },
        }
    }

    /// Keeps the one that a single thread would be at: it finishes one op before it goes on to the next.
    fn keep_next(&self, candidates: &mut Vec<Candidate>, at: usize) {
        let dumps = self.program.dumps;
        keep_best(candidates, |(path, version)| {
            let history = self.stage.dumps_of(path);
            let repeats = history.iter().filter(|&&dump| dumps[dump].header.key == dumps[at].header.key);
            (repeats.count(), Reverse(version.dump), Reverse(history.last().copied()))
        });
        candidates.truncate(1);
    }
}
