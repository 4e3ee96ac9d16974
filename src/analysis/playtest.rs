//! What a log of real presses shows.
