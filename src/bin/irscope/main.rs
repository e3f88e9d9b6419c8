//! The command line. docs/cli.md describes it.

mod ask;
mod dialect;
mod document;
mod evaluate;
mod graph;
mod html;
mod include;
mod io;
mod link;
mod passes;
mod patterns;
mod rewrite;
mod slice;
mod stats;
mod text;

use clap::Parser;
use io::Failure;
use std::process::ExitCode;

// Reading and rewriting make many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "FILE may be `-` for standard input. The exit status is 1 for errors in the input, 2 for a wrong call."
)]
enum Command {
    /// Print the use-def graph
    Graph(graph::Graph),
    /// Report what is wrong with the IR
    Check(text::Check),
    /// Print the IR as text
    Print(text::Print),
    /// Apply DRR, C++ or PDLL patterns, as MLIR's drivers would
    Rewrite(rewrite::Rewrite),
    /// List the patterns of a file, and say why any cannot run
    Patterns(patterns::List),
    /// Evaluate a function; the exit status is 1 if an assertion fails, and 3 if an op cannot be evaluated
    Run(evaluate::Run),
    /// Compare the functions of two files on inputs; the exit status is 1 if they differ, and 3 if it cannot tell
    Equiv(evaluate::Equiv),
    /// List the uses of a value or symbol
    Uses(ask::Uses),
    /// List the ops and arguments that a query finds
    Find(ask::Find),
    /// Print the op on a line, and perhaps its neighbours, as a valid function
    Slice(slice::Slice),
    /// Say what is big: the largest tensors, and bytes and arithmetic by op and scope
    Stats(stats::Stats),
    /// Print a permalink that opens the IR in the playground
    Link(link::Link),
    /// Write the IR and the playground as one HTML file, which opens from disk
    Html(html::Html),
    /// Show the IR in a browser
    Open(html::Page),
    /// List the passes in a compiler's log, or print the IR after one
    Passes(passes::Passes),
    /// Compare two files by structure; the exit status is 1 if they differ
    Diff(passes::Diff),
    /// Make and inspect dialect tables
    #[command(subcommand)]
    Dialect(dialect::Dialect),
}

/// For IR that is nested to the limit. The main thread has as little as 1 MiB, and a debug build needs over 8.
const STACK: usize = 64 << 20;

fn main() -> ExitCode {
    match std::thread::Builder::new().stack_size(STACK).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Graph(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Print(command) => command.run(),
        Command::Rewrite(command) => command.run(),
        Command::Patterns(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Equiv(command) => command.run(),
        Command::Uses(command) => command.run(),
        Command::Find(command) => command.run(),
        Command::Slice(command) => command.run(),
        Command::Stats(command) => command.run(),
        Command::Link(command) => command.run(),
        Command::Html(command) => command.run(),
        Command::Open(page) => page.open(),
        Command::Passes(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Dialect(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Input) => ExitCode::from(1),
        Err(Failure::CannotEvaluate) => ExitCode::from(3),
        Err(Failure::Call(message)) => {
            io::warn(&format!("irscope: error: {message}\n"));
            ExitCode::from(2)
        }
    }
}
