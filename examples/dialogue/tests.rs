//! The gatekeeper's conversation.

use super::game::{Gate, Scene, pages};
use celblit::prelude::*;

#[test]
fn a_name_is_edited_and_then_spoken_as_it_was_typed() -> Result<(), Error> {
    let mut test = Harness::new(Gate::new)?;
    test.type_text("[kéy]");
    for key in [Key::Left, Key::Left, Key::Backspace] {
        test.tap(key);
    }
    test.type_text("e");
    test.tap(Key::Enter);
    test.wait(1);

    let Scene::Talking { speech, .. } = &test.game().scene else { panic!("the keeper is silent") };
    let spelled = |page: Text<'_>| page.glyphs((0, 0)).map(|glyph| glyph.character()).collect::<String>();
    assert!(pages(speech).next().is_some_and(|page| spelled(page).starts_with("So you are [key]. Take")));
    for _ in 0..2 * pages(speech).count() {
        assert!(matches!(test.game().scene, Scene::Talking { .. }));
        test.tap(Key::Enter);
        test.wait(1);
    }
    assert!(matches!(test.game().scene, Scene::Asking { .. }));
    Ok(())
}
