//! The gallery of easing curves.

use super::game::Gallery;
use celblit::prelude::*;

#[test]
fn the_easing_gallery_draws_every_curve() -> Result<(), Error> {
    let mut test = Harness::new(Gallery::new)?;
    test.wait(80);
    assert_golden!(test.frame(), "easing");
    Ok(())
}
