//! The runtimes that are handed out as source files, and the stamp by which an unedited one is known.

use super::checksum;

/// A file's name and text.
type Source = (&'static str, &'static str);

const C: Source = ("guardsmith.h", include_str!("../../runtimes/c/guardsmith.h"));
const CSHARP: Source = ("Guardsmith.cs", include_str!("../../runtimes/csharp/Guardsmith.cs"));
const UNITY_SAMPLE: Source = ("GuardBehaviour.cs", include_str!("../../runtimes/csharp/GuardBehaviour.cs"));
const GODOT: Source = ("guard.gd", include_str!("../../runtimes/godot/guard.gd"));
const GODOT_3_LOADER: Source = ("guard_loader_3.gd", include_str!("../../runtimes/godot/guard_loader_3.gd"));
const GODOT_4_LOADER: Source = ("guard_loader_4.gd", include_str!("../../runtimes/godot/guard_loader_4.gd"));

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
            Self::C => &[C],
            // Each Godot reports the other's loader as a script with errors.
            Self::Godot => match godot_config_version {
                Some(..=4) => &[GODOT, GODOT_3_LOADER],
                Some(5..) => &[GODOT, GODOT_4_LOADER],
                None => &[GODOT, GODOT_3_LOADER, GODOT_4_LOADER],
            },
        }
    }

    /// Later versions recognise their forerunners' files by this first line, so its words are fixed.
    pub fn stamped(self, source: &str) -> String {
        let (mark, hash) = (if self == Self::Godot { "#" } else { "//" }, checksum(source));
        format!("{mark} Written by Guardsmith, which updates it only while unedited ({hash:016x}).\n{source}")
    }

    pub fn is_untouched(self, text: &str) -> bool {
        text.split_once('\n').is_some_and(|(_, source)| self.stamped(source) == text)
    }
}
