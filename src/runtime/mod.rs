//! What searches need from the machine: threads, the processor, memory and files.

pub(crate) mod cpu;
pub(crate) mod disk;
pub(crate) mod heap;
pub(crate) mod stack;
pub(crate) mod threads;
