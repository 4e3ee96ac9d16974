//! Runs fights on the runtime: who presses the button, what happens, and what it adds up to.

mod bout;
mod explain;
mod measure;
mod mistake;
mod play;
mod progress;
mod schedule;
mod stats;
mod totals;
mod trace;

pub use bout::{HitOutcome, HitRecord, Pace};
pub use explain::{Cause, explain};
pub use measure::{Pick, measure, measure_difference, pick_run};
pub use mistake::Mistake;
pub use play::{Setup, parry_aim, run};
pub use progress::{Cancelled, Progress};
pub use schedule::{Schedule, Strike};
pub use stats::{Estimate, Stats};
pub use totals::Totals;
pub use trace::{Edge, StateSpan, Trace, state_title, trace};

pub use guardsmith_runtime::State;

/// The five states, in the order that legends list them.
pub const STATES: [State; 5] = [State::Open, State::Parry, State::Guard, State::Lowering, State::Broken];

/// The seven edges, each with a label short enough for a graph.
pub const EDGES: [(State, State, &str); 7] = [
    (State::Open, State::Parry, "press"),
    (State::Parry, State::Guard, "window ends"),
    (State::Parry, State::Lowering, "let go"),
    (State::Guard, State::Lowering, "let go"),
    (State::Guard, State::Broken, "hit > meter"),
    (State::Lowering, State::Open, "wait ends"),
    (State::Broken, State::Open, "break ends"),
];
