//! The one simulator. `prepared` lays a fight out on ticks, `combat` holds its rules, `players` press the buttons, and
//! `measure` turns runs into figures. `arena` is the stage that adds distance.

pub mod arena;
mod combat;
mod explain;
mod luck;
mod measure;
pub mod perfect;
mod players;
mod prepared;
mod progress;
mod run;
mod setup;
mod trace;

pub use combat::*;
pub use explain::*;
pub use guardsmith_runtime::State;
pub use luck::Luck;
pub use measure::*;
pub use players::*;
pub use prepared::*;
pub use progress::{Cancelled, Progress};
pub use run::{hits, order, run, script, trace};
pub use setup::Setup;
pub use trace::{Edge, FoeTrace, StateSpan, Trace, state_title};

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
