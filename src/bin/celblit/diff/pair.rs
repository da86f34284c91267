//! Which files are compared with which, and what is found.

use crate::walk::{Links, files_below};
use celblit::Error;
use celblit::golden::{Difference, Tolerance};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Pair {
    /// The path below both folders; for two files, the new one's path.
    pub name: String,
    pub old: PathBuf,
    pub new: PathBuf,
    /// Where to draw the difference.
    pub out: Option<PathBuf>,
    /// Whether the old and the new folder have it.
    present: [bool; 2],
}

pub enum Finding {
    Equal,
    Different(Box<Difference>),
    OnlyOld,
    OnlyNew,
    Error(Error),
}

/// The one pair of two files, or a pair for each picture in either of two folders.
pub fn list(old: &Path, new: &Path, out: Option<&Path>) -> Result<Vec<Pair>, Error> {
    if old.is_dir() && new.is_dir() {
        list_folders(old, new, out)
    } else if let Some((folder, other)) = [(old, new), (new, old)].into_iter().find(|pair| pair.0.is_dir()) {
        let what = if other.exists() { "is not" } else { "does not exist" };
        let cause = format!("{} is a folder, but {} {what}", folder.display(), other.display());
        Err(Error::new(cause).with_cure("give two files or two folders"))
    } else {
        let name = new.display().to_string();
        Ok(vec![Pair { name, old: old.into(), new: new.into(), out: out.map(Into::into), present: [true; 2] }])
    }
}

fn list_folders(old: &Path, new: &Path, out: Option<&Path>) -> Result<Vec<Pair>, Error> {
    let (in_old, in_new) = (pictures_below(old)?, pictures_below(new)?);
    if in_old.is_empty() && in_new.is_empty() {
        return Err(Error::new("neither folder holds a PNG, APNG or BMP").with_cure("check their names"));
    }
    let pair = |name: &PathBuf| {
        let stem = if has_extension(name, &["png"]) { name.with_extension("") } else { name.clone() };
        Pair {
            name: name.display().to_string(),
            old: old.join(name),
            new: new.join(name),
            out: out.map(|folder| folder.join(stem).with_added_extension("diff.png")),
            present: [in_old.contains(name), in_new.contains(name)],
        }
    };
    Ok(in_old.union(&in_new).map(pair).collect())
}

fn pictures_below(folder: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    // macOS leaves a `._NAME` beside each file that it copies to another kind of disk.
    let is_litter = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let files = files_below(folder, Links::Follow)?.into_iter();
    Ok(files.filter(|file| has_extension(file, &["png", "apng", "bmp"]) && !is_litter(file)).collect())
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

impl Pair {
    /// Compares the two, and draws any difference.
    pub fn compare(&self, tolerance: &Tolerance) -> Finding {
        match self.present {
            [true, true] => self.compare_files(tolerance).unwrap_or_else(Finding::Error),
            [true, false] => Finding::OnlyOld,
            [false, _] => Finding::OnlyNew,
        }
    }

    fn compare_files(&self, tolerance: &Tolerance) -> Result<Finding, Error> {
        self.out.iter().try_for_each(|out| self.guard_against(out, "--out"))?;
        let Some(difference) = Difference::between_files(&self.old, &self.new, tolerance)? else {
            return Ok(Finding::Equal);
        };
        self.out.iter().try_for_each(|out| difference.to_image().save_png(out))?;
        Ok(Finding::Different(Box::new(difference)))
    }

    /// It is an error if writing `output` would replace one of the two.
    pub fn guard_against(&self, output: &Path, flag: &str) -> Result<(), Error> {
        if let Ok(output) = output.canonicalize()
            && [&self.old, &self.new].iter().any(|input| input.canonicalize().is_ok_and(|input| input == output))
        {
            let error = Error::new("this is being compared").with_cure(format!("give {flag} another name"));
            return Err(error.in_file(output));
        }
        Ok(())
    }
}
