//! What becomes of a golden once it has been compared: it is blessed, left pending or left alone.

use super::claim::Claim;
use super::file::Golden;
use super::mode::{self, Mode};
use super::store::{self, Files, Medium};
use super::tolerance::Tolerance;
use crate::error::{Error, ErrorKind, Result};
use crate::image::{Image, ImageView};
use std::fs;
use std::panic::Location;
use std::path::Path;

/// The message of a test that must fail, if it must. An error is a fault in the test, or in its files.
pub(super) type Outcome = Result<Option<String>>;

/// One assertion of one golden.
pub(super) struct Check {
    pub files: Files,
    golden: Golden,
    medium: Medium,
    mode: Mode,
    caller: &'static Location<'static>,
}

/// How something differs from its golden.
pub(super) struct Mismatch {
    pub cause: String,
    pub diff: Option<Image>,
}

impl Check {
    #[track_caller]
    pub fn begin(golden: &Golden, medium: Medium) -> Result<Self> {
        let files = Files::locate(&golden.folder, &golden.name, medium)?;
        mode::note_use(&files.golden)?;
        let mode = match golden.blessing {
            Some(true) => Mode::Bless,
            Some(false) => Mode::Fail,
            None => Mode::from_environment()?,
        };
        Ok(Self { files, golden: golden.clone(), medium, mode, caller: Location::caller() })
    }

    pub fn tolerance(&self) -> &Tolerance {
        &self.golden.tolerance
    }

    pub fn is_blessing(&self) -> bool {
        self.mode == Mode::Bless
    }

    /// Where to write what differs from the golden.
    pub fn destination(&self) -> &Path {
        if self.is_blessing() { &self.files.golden } else { &self.files.new }
    }

    /// Ends the check. `digest` stands for what the test has made, and `write` puts that at [`Check::destination`].
    pub fn settle(&self, mismatch: Option<Mismatch>, digest: u32, write: impl FnOnce() -> Result<()>) -> Outcome {
        let clash = self.claim(digest, mismatch.is_some()).err();
        // A plain run overwrites no golden, so there a clash only explains a failure.
        if let Some(clash) = clash.as_ref().filter(|_| self.mode != Mode::Fail) {
            return Err(clash.clone());
        }
        let Some(mismatch) = mismatch else { return self.files.clear_pending().map(|()| None) };
        let is_new = !self.files.golden.exists();
        write()?;
        if is_new && self.mode != Mode::Fail {
            self.refuse_namesake()?;
        }
        if self.is_blessing() {
            if self.golden.blessing.is_none() {
                mode::announce(&format!("blessed golden {:?}: {}", self.files.name, mismatch.cause));
            }
            return self.files.clear_pending().map(|()| None);
        }
        if let Some(path) = &self.files.diff {
            mismatch.diff.as_ref().map_or_else(|| store::remove(path), |diff| diff.save_png(path))?;
        }
        match &self.mode {
            Mode::GoOn(notes) => mode::note_pending(notes, &self.files.new, &mismatch.cause).map(|()| None),
            _ => Ok(Some(self.failure(&mismatch, clash))),
        }
    }

    fn claim(&self, digest: u32, changes: bool) -> Result<()> {
        // A test that is content with something near its own picture does not say what the golden must be.
        let content_with_less = !changes && *self.tolerance() != Tolerance::EXACT;
        let claim = Claim::new(&self.files.name, self.caller, digest, changes);
        match self.golden.blessing {
            _ if content_with_less => Ok(()),
            Some(false) => Ok(()),
            // Code that blesses by itself may rewrite a golden on purpose, and leaves no notes on disk.
            Some(true) => claim.stake(&Mode::Fail, &self.files.golden.with_added_extension("blessed"), true),
            None => claim.stake(&self.mode, &self.files.golden, false),
        }
    }

    /// Takes back a new golden if one from an earlier run would be the same file on Windows and macOS.
    fn refuse_namesake(&self) -> Result<()> {
        let differs = |other: &std::path::PathBuf| fs::read(other).ok() != fs::read(self.destination()).ok();
        let Some(other) = self.files.namesake().filter(differs) else { return Ok(()) };
        store::remove(self.destination())?;
        let cause = format!("the golden {:?} would be the same file as this one on Windows and macOS", self.files.name);
        Err(Error::invalid(cause).with_cure("give it another name, or delete this one").in_file(other))
    }

    fn failure(&self, mismatch: &Mismatch, clash: Option<Error>) -> String {
        let Files { name, golden, new, diff, .. } = &self.files;
        let mut message = format!("golden {name:?} does not match: {}\n", mismatch.cause);
        message += &format!("  golden  {}\n  new     {}\n", golden.display(), new.display());
        if let Some(diff) = diff.as_ref().filter(|_| mismatch.diff.is_some()) {
            message += &format!("  diff    {}\n", diff.display());
        }
        if let Some(clash) = clash {
            return message + &format!("It cannot be accepted, as {clash}");
        }
        message += &format!("If the new {} is right, accept it with:\n", self.medium.noun());
        if self.golden.blessing.is_none() {
            message += &format!("  {}\nor:\n", mode::bless_command());
        }
        let folder = &self.golden.folder;
        let option = if folder.ends_with("tests/goldens") { String::new() } else { format!(" --dir {folder:?}") };
        message + &format!("  celblit golden accept{option} {name}")
    }
}

impl From<Error> for Mismatch {
    fn from(error: Error) -> Self {
        let cause =
            if error.kind() == ErrorKind::NotFound { "it does not exist yet".into() } else { error.to_string() };
        Self { cause, diff: None }
    }
}

pub(super) fn digest_picture(digest: &mut crc32fast::Hasher, picture: ImageView<'_>) {
    digest.update(&picture.size().width.to_le_bytes());
    digest.update(bytemuck::cast_slice(picture.pixels()));
}

/// Fails the test, if the outcome says so.
#[track_caller]
pub(super) fn conclude(outcome: Outcome) {
    match outcome {
        Ok(None) => {}
        Ok(Some(message)) => panic!("{message}"),
        Err(error) => panic!("{error}"),
    }
}
