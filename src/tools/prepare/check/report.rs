//! What a check found, for people and for programs.

use crate::error::Printable;
use crate::formats::write::json::Out;
use crate::geometry::Number;
use std::fmt;

const MEGABYTE: f64 = 1024.0 * 1024.0;

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Players will probably see it.
    Warning,
    /// Often intended, or harmless in celblit.
    Note,
}

/// What a [`Finding`] is about. It displays as its name in `celblit check`, such as `cut-off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The image is a JPEG, or once was.
    Jpeg,
    /// The grid does not divide the image.
    UnevenGrid,
    /// A clip has a cell with nothing in it.
    BlankCell,
    /// Art is cut off at a cell's edge.
    CutOff,
    /// Frames touch in the image, with no padding between them.
    NoPadding,
    /// A pivot, or the feet, jump from one frame to the next.
    Jump,
    /// Numbered names skip a number.
    NumberGap,
    /// The art has been enlarged already.
    Upscaled,
    /// The art has been blurred by smoothing.
    Blurred,
    /// What looks like a colour key is opaque.
    ColorKey,
    /// The decoded pixels need more memory than the budget.
    OverBudget,
    /// Something hidden or unused is missing or damaged, and was left out.
    LeftOut,
    /// A sheet's JSON has a key that means nothing.
    UnknownKey,
    /// An image is not as its description says.
    ImageMismatch,
    /// A file seems to have been cut off.
    Truncated,
}

/// One thing that [`check`](super::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) severity: Severity,
    pub(super) fault: Fault,
    pub(super) place: String,
    pub(super) cause: String,
    pub(super) effect: &'static str,
    pub(super) cure: String,
}

impl Severity {
    pub(super) fn warning_if(likely: bool) -> Self {
        if likely { Self::Warning } else { Self::Note }
    }
}

impl Finding {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it is about.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Where it is: an image, a clip, some frames or a part of the file.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What the player would see.
    pub fn effect(&self) -> &str {
        self.effect
    }

    /// What to do about it.
    pub fn cure(&self) -> &str {
        &self.cure
    }
}

/// The result of [`check`](super::check). It displays as `celblit check` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    findings: Vec<Finding>,
    decoded_pixels: u64,
    needed_pixels: u64,
}

impl Report {
    pub(super) fn new(mut findings: Vec<Finding>, decoded_pixels: u64, needed_pixels: u64) -> Self {
        findings.sort_by_key(|finding| (finding.severity as u8, finding.fault as u8));
        Self { findings, decoded_pixels, needed_pixels }
    }

    /// The same report, with a warning if [`Report::decoded_bytes`] is over so many MB of 1024×1024 bytes.
    #[must_use]
    pub fn with_budget(self, megabytes: impl Number) -> Self {
        self.held_against(megabytes.to_f64())
    }

    fn held_against(mut self, budget: f64) -> Self {
        let used = self.decoded_bytes() as f64 / MEGABYTE;
        self.findings.retain(|finding| finding.fault != Fault::OverBudget);
        if used > budget {
            self.findings.push(Finding {
                severity: Severity::Warning,
                fault: Fault::OverBudget,
                place: "the whole sheet".into(),
                cause: format!("it decodes to {}, and the budget is {budget} MB", Memory(self.decoded_bytes())),
                effect: "slower loading, or no room on a small machine",
                cure: "trim and merge its frames with `celblit pack`, or use fewer or smaller ones".into(),
            });
        }
        Self::new(self.findings, self.decoded_pixels, self.needed_pixels)
    }

    /// Warnings first, then notes.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether it has no warnings. It may still have notes.
    pub fn is_clean(&self) -> bool {
        self.count(Severity::Warning) == 0
    }

    /// The memory that the file's images take once decoded, at four bytes a pixel.
    pub fn decoded_bytes(&self) -> u64 {
        4 * self.decoded_pixels
    }

    /// The share of that memory, from 0 to 1, that holds only gaps, transparent borders and repeated frames.
    pub fn wasted_share(&self) -> f64 {
        self.decoded_pixels.saturating_sub(self.needed_pixels) as f64 / self.decoded_pixels.max(1) as f64
    }

    /// What `celblit check --json` prints.
    pub fn to_json(&self) -> String {
        self.with_entries(Out::object()).to_string()
    }

    pub(super) fn with_entries(&self, out: Out) -> Out {
        let finding = |finding: &Finding| {
            Out::object()
                .with("severity", finding.severity.to_string())
                .with("fault", finding.fault.to_string())
                .with("place", finding.place())
                .with("cause", finding.cause())
                .with("effect", finding.effect)
                .with("cure", finding.cure())
        };
        out.with("clean", self.is_clean())
            .with("decoded_bytes", self.decoded_bytes())
            .with("wasted_share", (self.wasted_share() * 1e4).round() / 1e4)
            .with("findings", Out::array(self.findings.iter().map(finding)))
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_OF_A_KIND: usize = 8;
        for alike in self.findings.chunk_by(|a, b| (a.severity, a.fault) == (b.severity, b.fault)) {
            alike.iter().take(MOST_OF_A_KIND).try_for_each(|finding| writeln!(f, "{finding}"))?;
            if alike.len() > MOST_OF_A_KIND {
                writeln!(f, "{}[{}]: and {} more", alike[0].severity, alike[0].fault, alike.len() - MOST_OF_A_KIND)?;
            }
        }
        for severity in [Severity::Warning, Severity::Note] {
            let count = self.count(severity);
            write!(f, "{count} {severity}{}, ", if count == 1 { "" } else { "s" })?;
        }
        write!(f, "{} decoded, {:.0}% wasted", Memory(self.decoded_bytes()), 100.0 * self.wasted_share())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}[{}]: {}: {}", self.severity, self.fault, Printable(&self.place), Printable(&self.cause))?;
        write!(f, "  players see: {}\n  cure: {}", self.effect, Printable(&self.cure))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Jpeg => "jpeg",
            Self::UnevenGrid => "uneven-grid",
            Self::BlankCell => "blank-cell",
            Self::CutOff => "cut-off",
            Self::NoPadding => "no-padding",
            Self::Jump => "jump",
            Self::NumberGap => "number-gap",
            Self::Upscaled => "upscaled",
            Self::Blurred => "blurred",
            Self::ColorKey => "color-key",
            Self::OverBudget => "over-budget",
            Self::LeftOut => "left-out",
            Self::UnknownKey => "unknown-key",
            Self::ImageMismatch => "image-mismatch",
            Self::Truncated => "truncated",
        })
    }
}

struct Memory(u64);

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 as f64 / MEGABYTE {
            megabytes @ 0.1.. => write!(f, "{megabytes:.2} MB"),
            megabytes => write!(f, "{:.1} KB", megabytes * 1024.0),
        }
    }
}
