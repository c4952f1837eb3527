//! The `arena` module.
