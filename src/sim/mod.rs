//! Runs fights on the runtime: who presses the button, what happens, and what it adds up to.

mod aim;
mod bout;
mod encounter;
mod explain;
mod line;
mod measure;
mod mistake;
mod orders;
pub mod perfect;
mod play;
mod progress;
mod rhythm;
mod schedule;
mod setup;
mod shortcut;
mod stats;
mod totals;
mod trace;

pub use aim::*;
pub use bout::*;
pub use encounter::{Encounter, Repertoire};
pub use explain::*;
pub use line::{Column, Line};
pub use measure::*;
pub use mistake::Mistake;
pub use orders::{Orders, Source, script};
pub use play::{hits, run};
pub use progress::{Cancelled, Progress};
pub use schedule::{Schedule, Strike};
pub use setup::Setup;
pub use shortcut::can_move;
pub use stats::*;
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
