//! A tuning inside a copy of the editor's page, or after the `#` of a link to it.

mod page;
mod payload;

pub use page::{EditorPage, is_page, payload_in};
pub use payload::{Shared, tuning_text};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShareError {
    #[error("the tuning in it is damaged or cut short; ask for it again")]
    Damaged,
    #[error("the tuning in it is past the size limit of {} MB", crate::model::limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("it was made by a newer Guardsmith; open it with that one's page")]
    Newer,
    #[error("the tuning in it cannot be read: {0}")]
    Unreadable(String),
    #[error("it holds no tuning")]
    Empty,
    #[error("it is not Guardsmith's page")]
    NotThePage,
    #[error("it is the page of Guardsmith {0}, and this is {now}; use the one that came with it", now = env!("CARGO_PKG_VERSION"))]
    OtherVersion(String),
    #[error("a playtest needs an encounter to fight, and {0}")]
    NoEncounter(String),
    #[error("the tuning is too large for a link; share it as a page")]
    TooLargeToLink,
}
