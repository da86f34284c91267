//! What `--json` prints. The manual's page on testing lists the keys.

use super::command::Totals;
use super::pair::{Finding, Pair};
use celblit::golden::Difference;
use celblit::{Image, Rect};
use serde_json::{Value, json};
use std::path::MAIN_SEPARATOR;

pub fn document(totals: &Totals, files: Vec<Value>) -> String {
    let Totals { equal, different, errors } = *totals;
    let counts = json!({ "equal": equal, "different": different, "errors": errors });
    let document = json!({ "equal": different + errors == 0, "counts": counts, "files": files });
    format!("{document:#}\n")
}

pub fn entry(pair: &Pair, finding: &Finding, message: &str) -> Value {
    let (status, difference) = match finding {
        Finding::Equal => ("equal", None),
        Finding::Different(difference) => ("different", Some(&**difference)),
        Finding::OnlyOld => ("only_old", None),
        Finding::OnlyNew => ("only_new", None),
        Finding::Error(_) => ("error", None),
    };
    let size = |image: &Image| [image.size().width, image.size().height];
    let rect = |Rect { x, y, width, height }| json!([x, y, width, height]);
    json!({
        "name": pair.name.replace(MAIN_SEPARATOR, "/"),
        "status": status,
        "message": message,
        "pixels": difference.map(Difference::count).or(matches!(finding, Finding::Equal).then_some(0)),
        "bounds": difference.filter(|it| it.count() > 0).map(|it| rect(it.bounds())),
        "sizes": difference.map(|it| [size(it.old_image()), size(it.new_image())]),
        "tick": difference.and_then(Difference::tick),
        "lengths": difference.and_then(Difference::lengths),
        "diff": difference.and(pair.out.as_deref()).map(|out| out.to_string_lossy()),
    })
}
