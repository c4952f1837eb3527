//! What searches and matches run on: threads, the processor, memory, files and the game loop.

pub(crate) mod cpu;
pub(crate) mod disk;
pub(crate) mod game_loop;
pub(crate) mod heap;
pub(crate) mod pages;
pub(crate) mod stack;
pub(crate) mod threads;
