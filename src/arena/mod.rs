//! The sparring game: a tick loop of its own, whose record is an ordinary fight.
