//! Who dies, and of what.
