//! Every combination of variants against every fight.
