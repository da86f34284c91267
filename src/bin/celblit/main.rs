//! The `celblit` command: one file a subcommand, all on the public API.

mod check;
mod diff;
mod export;
mod game_flags;
mod golden;
mod inspect;
mod limit_args;
mod pack;
mod rect_arg;
mod report;
mod sheet_args;
mod terminal;
mod view;
mod walk;
mod web;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Looks at, checks and packs the art of a game, and compares pictures.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    View(view::Args),
    Inspect(inspect::Args),
    Export(export::Args),
    Check(check::Args),
    Pack(pack::Args),
    Diff(diff::Args),
    Golden(golden::Args),
    Web(web::Args),
}

fn run(cli: Cli) -> Result<ExitCode, celblit::Error> {
    match cli.command {
        Command::View(args) => view::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Export(args) => export::run(args),
        Command::Check(args) => check::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Golden(args) => golden::run(args),
        Command::Web(args) => web::run(args),
    }
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        terminal::complain(&error);
        ExitCode::from(2)
    })
}
