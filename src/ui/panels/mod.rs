//! One file or folder a panel. Panels do not import each other.

mod answer;
mod banners;
mod checks;
mod insight;
mod inspector;
mod stage;
mod state_graph;
mod status_bar;
mod timeline;
mod top_bar;
pub mod values;
mod welcome;

pub use answer::show as answer;
pub use banners::show as banners;
pub use checks::show as checks;
pub use insight::show as insight;
pub use inspector::show as inspector;
pub use stage::show as stage;
pub use state_graph::show as state_graph;
pub use status_bar::show as status_bar;
pub use timeline::show as timeline;
pub use top_bar::show as top_bar;
pub use values::show as values;
pub use welcome::show as welcome;
