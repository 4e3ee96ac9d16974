//! The runtimes that are handed out as source files, and the stamp by which an unedited one is known.

use super::checksum;

pub struct Source {
    pub name: &'static str,
    pub role: Role,
    text: &'static str,
}

/// What becomes of a file that the user has edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The guard itself, which the other files need: nothing is updated unless it may be replaced.
    Guard,
    /// Kept, unless it may be replaced.
    Helper,
    /// Meant to be edited, and always kept.
    Sample,
}

macro_rules! source {
    ($role:ident, $folder:literal, $name:literal) => {
        Source { name: $name, role: Role::$role, text: include_str!(concat!("../../runtimes/", $folder, "/", $name)) }
    };
}

const C: Source = source!(Guard, "c", "guardsmith.h");
const C_RECORDER: Source = source!(Helper, "c", "guardsmith_recorder.h");
const CSHARP: Source = source!(Guard, "csharp", "Guardsmith.cs");
const UNITY_SAMPLE: Source = source!(Sample, "csharp", "GuardBehaviour.cs");
const GODOT: Source = source!(Guard, "godot", "guard.gd");
const GODOT_RECORDER: Source = source!(Helper, "godot", "guard_recorder.gd");
const GODOT_3_LOADER: Source = source!(Helper, "godot", "guard_loader_3.gd");
const GODOT_4_LOADER: Source = source!(Helper, "godot", "guard_loader_4.gd");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    CSharp,
    Godot,
    C,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::CSharp, Self::Godot, Self::C];

    /// As commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::CSharp => "csharp",
            Self::Godot => "godot",
            Self::C => "c",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::CSharp => "C# (Unity and others)",
            Self::Godot => "GDScript (Godot 3 and 4)",
            Self::C => "C and C++ (Unreal and others)",
        }
    }

    /// A Godot project's `config_version` is up to 4 for Godot 3, and 5 for Godot 4.
    pub fn sources(self, godot_config_version: Option<u32>) -> &'static [Source] {
        match self {
            Self::CSharp => &[CSHARP, UNITY_SAMPLE],
            Self::C => &[C, C_RECORDER],
            // Each Godot reports the other's loader as a script with errors.
            Self::Godot => match godot_config_version {
                Some(..=4) => &[GODOT, GODOT_RECORDER, GODOT_3_LOADER],
                Some(5..) => &[GODOT, GODOT_RECORDER, GODOT_4_LOADER],
                None => &[GODOT, GODOT_RECORDER, GODOT_3_LOADER, GODOT_4_LOADER],
            },
        }
    }

    /// The file as a game gets it: under its stamp and this version's number.
    pub fn written(self, source: &Source) -> String {
        let (mark, version) = (self.comment_mark(), env!("CARGO_PKG_VERSION"));
        self.stamped(&format!("{mark} Guardsmith {version}\n{}", source.text.replace("\r\n", "\n")))
    }

    /// Whether any version wrote this text, or it was copied from this version's repository.
    pub fn is_untouched(self, source: &Source, text: &str) -> bool {
        text.lines().eq(source.text.lines())
            || text.split_once('\n').is_some_and(|(_, rest)| self.stamped(rest) == text)
    }

    /// Later versions recognise their forerunners' files by this first line, so its words are fixed.
    fn stamped(self, text: &str) -> String {
        let (mark, hash) = (self.comment_mark(), checksum(text));
        format!("{mark} Written by Guardsmith, which updates it only while unedited ({hash:016x}).\n{text}")
    }

    fn comment_mark(self) -> &'static str {
        if self == Self::Godot { "#" } else { "//" }
    }
}
