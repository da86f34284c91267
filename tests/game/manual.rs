//! The manual's links, and its list of pages in rustdoc.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// What GitHub and rustdoc both make of a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |c: &char| c.is_alphanumeric() || "-_".contains(*c);
    let anchor = |heading: &str| heading.trim().to_lowercase().replace(' ', "-").chars().filter(is_kept).collect();
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).map(|line| anchor(line.trim_start_matches('#'))).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains([':', ' '])) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|known| known == anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_in_rustdoc_and_in_the_contents() {
    let [modules, contents] = ["src/manual.rs", "docs/README.md"].map(|file| fs::read_to_string(file).unwrap());
    for page in pages().iter().map(|page| page.file_stem().unwrap().to_str().unwrap()).filter(|&page| page != "README")
    {
        assert!(modules.contains(&format!("{}: \"{page}\"", page.replace('-', "_"))), "src/manual.rs lacks {page}");
        assert!(contents.contains(&format!("({page}.md)")), "docs/README.md lacks {page}");
    }
}
