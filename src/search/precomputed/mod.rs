//! A small game solved once.
