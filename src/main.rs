use std::process::ExitCode;

fn main() -> ExitCode {
    guardsmith::cli::run(|_| Err("this build has no window; see `guardsmith --help` for the commands".into()))
}
