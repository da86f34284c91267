//! The arguments.

use super::store::Store;
use super::{report, settle, test, unused};
use celblit::Error;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs golden tests, and reviews, accepts or rejects the changes that they leave pending
///
/// A test leaves NAME.new.png beside NAME.png, NAME.new.wav beside NAME.wav, and NAME.replay.new beside a replay whose
/// checksums have changed. Any other program may do the same.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celblit golden test\n  celblit golden report\n  celblit golden accept")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// The folder of goldens [default: every tests/goldens and every replay of the package or workspace that you are in]
    #[arg(long, global = true, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Runs the tests, letting each go on past a golden that differs, and leaves every change pending
    #[command(
        after_help = "Exits with 0 if nothing is pending, 1 if something is, and 2 if a test fails for another reason.

Example:
  celblit golden test -- cargo nextest run --no-fail-fast"
    )]
    Test {
        /// The command that runs the tests [default: cargo test --workspace --no-fail-fast]
        #[arg(last = true)]
        command: Vec<OsString>,
    },
    /// Writes one self-contained web page of the pending changes
    #[command(after_help = "Example:\n  celblit golden report --out target/goldens.html")]
    Report {
        /// The page to write
        #[arg(long, short, value_name = "FILE", default_value = "golden-report.html")]
        out: PathBuf,
    },
    /// Makes pending pictures and sounds the goldens, and gives replays their new checksums
    #[command(after_help = "Example:\n  celblit golden accept walks_right menus/")]
    Accept {
        /// Goldens, folders of them, or replays [default: all that are pending]
        names: Vec<String>,
    },
    /// Deletes pending changes, and keeps the goldens and the replays
    #[command(after_help = "Example:\n  celblit golden reject walks_right")]
    Reject {
        /// Goldens, folders of them, or replays [default: all that are pending]
        names: Vec<String>,
    },
    /// Runs the tests and lists the goldens that none of them used; exits with 1 if there are any
    #[command(after_help = "Example:\n  celblit golden unused -- cargo nextest run --all-features")]
    Unused {
        /// The command that runs every test [default: cargo test --workspace]
        #[arg(last = true)]
        command: Vec<OsString>,
    },
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let dir = args.dir.as_deref();
    match args.action {
        Action::Test { command } => return test::run(dir, &command),
        Action::Report { out } => report::write(&Store::find(dir)?.pending()?, &out)?,
        Action::Accept { names } => settle::accept(&Store::find(dir)?, &names)?,
        Action::Reject { names } => settle::reject(&Store::find(dir)?, &names)?,
        Action::Unused { command } => return unused::list(&Store::find(dir)?, &command),
    }
    Ok(ExitCode::SUCCESS)
}
