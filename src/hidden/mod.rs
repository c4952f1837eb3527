//! Games with hidden information.
