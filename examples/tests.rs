//! The examples' tests, in one program. Each example keeps its own beside its game.

mod dialogue {
    pub mod game;
    mod tests;
}
#[cfg(all(feature = "formats", feature = "sound"))]
mod dungeon {
    pub mod game;
    mod tests;
}
mod easing {
    pub mod game;
    mod tests;
}
#[cfg(feature = "formats")]
mod effects {
    pub mod game;
    mod tests;
}
#[cfg(all(feature = "formats", feature = "sound"))]
mod platformer {
    pub mod game;
    mod tests;
}
#[cfg(feature = "sound")]
mod runner {
    pub mod game;
    mod tests;
}
mod walker {
    pub mod game;
    mod tests;
}

#[cfg(all(feature = "formats", feature = "sound"))]
mod monkey;
#[cfg(all(feature = "formats", feature = "sound"))]
mod soak;
