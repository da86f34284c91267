//! The arguments, and what is printed and written of each pair.

use super::json;
use super::pair::{self, Finding, Pair};
use crate::rect_arg::parse_rect;
use crate::report::{self, Card, Change};
use crate::terminal::{complain, print, say};
use celblit::golden::Tolerance;
use celblit::{Error, Rect};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Compares the pixels of two pictures, or of all the pictures in two folders
///
/// Reads PNG, APNG and BMP. How a file is encoded does not matter, and neither does the colour of an invisible pixel.
/// Animations are compared at every moment.
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if they are equal, 1 if they differ, and 2 on an error.

Examples:
  celblit diff old.png new.png --out diff.png
  celblit diff expected/ rendered/ --out diffs/ --tolerance 2 --ignore 0,0,80,10
  celblit diff expected/ rendered/ --ignore-antialiasing --report changes.html")]
pub struct Args {
    /// The expected picture, or a folder of them
    old: PathBuf,
    /// The picture or folder to compare with it
    new: PathBuf,
    /// Where to draw the differences, if there are any: a PNG, or for folders a folder of NAME.diff.png
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Writes one self-contained web page of the pictures that differ
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Prints one JSON object instead of lines
    #[arg(long)]
    json: bool,
    /// How far each of red, green, blue and alpha may be off
    #[arg(long, value_name = "0..255", default_value_t = 0)]
    tolerance: u8,
    /// How many pixels of a picture may differ
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    pixels: u64,
    /// A rectangle to leave out; may be repeated
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_rect, allow_hyphen_values = true)]
    ignore: Vec<Rect>,
    /// Forgives anti-aliased edges, and colours that look alike, as pixelmatch does
    #[arg(long)]
    ignore_antialiasing: bool,
    /// How far apart colours may look under --ignore-antialiasing; black to white is 1, and 0 forgives only edges
    #[arg(long, value_name = "0..1", default_value_t = 0.1, value_parser = parse_share, requires = "ignore_antialiasing")]
    threshold: f64,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

impl Args {
    fn tolerance(&self) -> Tolerance {
        let tolerance = Tolerance::EXACT.with_channel(self.tolerance).with_pixels(self.pixels);
        let tolerance = self.ignore.iter().copied().fold(tolerance, Tolerance::with_ignored);
        if self.ignore_antialiasing { tolerance.with_antialiasing(self.threshold) } else { tolerance }
    }
}

/// How many pairs came out each way.
#[derive(Default)]
pub struct Totals {
    pub equal: usize,
    pub different: usize,
    pub errors: usize,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let tolerance = args.tolerance();
    let in_folders = args.old.is_dir();
    let pairs = pair::list(&args.old, &args.new, args.out.as_deref())?;
    if let Some(page) = &args.report {
        pairs.iter().try_for_each(|pair| pair.guard_against(page, "--report"))?;
    }
    let mut totals = Totals::default();
    let mut entries = Vec::new();
    let mut cards = Vec::new();
    for pair in &pairs {
        let finding = pair.compare(&tolerance);
        match &finding {
            Finding::Equal => totals.equal += 1,
            Finding::Error(_) => totals.errors += 1,
            _ => totals.different += 1,
        }
        let message = describe(&finding, &args.old, &args.new);
        match &finding {
            Finding::Error(error) => complain(error),
            _ if args.json => {}
            _ if !in_folders => say(&message)?,
            Finding::Equal => {}
            _ => say(format_args!("{}: {message}", pair.name))?,
        }
        entries.extend(args.json.then(|| json::entry(pair, &finding, &message)));
        cards.extend(args.report.as_ref().and_then(|_| card(pair, &finding, message, &tolerance)));
    }
    let errors = if totals.errors > 0 { format!(", {} not compared", totals.errors) } else { String::new() };
    let summary = format!("{} equal, {} different{errors}", totals.equal, totals.different);
    if args.json {
        print(&json::document(&totals, entries))?;
    } else if in_folders {
        say(&summary)?;
    }
    if let Some(page) = &args.report {
        report::write(page, &summary, &cards)?;
    }
    Ok(ExitCode::from(if totals.errors > 0 { 2 } else { u8::from(totals.different > 0) }))
}

fn describe(finding: &Finding, old: &Path, new: &Path) -> String {
    match finding {
        Finding::Equal => "equal".into(),
        Finding::Different(difference) => difference.to_string(),
        Finding::OnlyOld => format!("only in {}", old.display()),
        Finding::OnlyNew => format!("only in {}", new.display()),
        Finding::Error(error) => error.to_string(),
    }
}

fn card(pair: &Pair, finding: &Finding, message: String, tolerance: &Tolerance) -> Option<Card> {
    let change = match finding {
        Finding::Equal => return None,
        Finding::Different(_) => report::pictures::compare(&pair.old, &pair.new, tolerance),
        Finding::OnlyOld => report::pictures::removed(&pair.old).map(|change| Change { summary: message, ..change }),
        Finding::OnlyNew => report::pictures::added(&pair.new).map(|change| Change { summary: message, ..change }),
        Finding::Error(error) => Err(error.clone()),
    };
    let change = change.unwrap_or_else(Change::unreadable);
    Some(Card { name: pair.name.clone(), place: String::new(), commands: Vec::new(), change })
}
