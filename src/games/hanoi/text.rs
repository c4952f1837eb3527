//! Reading and writing positions.
