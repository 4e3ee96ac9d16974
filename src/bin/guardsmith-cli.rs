//! The commands as a console program. On Windows a shell does not wait for the editor, which is a windowed one.

use std::process::ExitCode;

fn main() -> ExitCode {
    let no_editor = |_| Err("this program has only the commands, which --help lists; the editor is guardsmith".into());
    guardsmith::cli::run(no_editor, |_| {})
}
