//! Links the runtime into a program with its own panic handler and no allocator.
//! That fails if anything brings in `std` or `alloc`.

use std::path::Path;
use std::process::{Command, Output};

const BARE_PROGRAM: &str = "#![no_std]
    use guardsmith_runtime::{Guard, Recorder, Values};
    struct Nowhere;
    impl core::fmt::Write for Nowhere {
        fn write_str(&mut self, _: &str) -> core::fmt::Result { Ok(()) }
    }
    #[unsafe(no_mangle)]
    pub extern \"C\" fn tick(damage: f64) -> f64 {
        let mut guard = Guard::new(Values::default());
        Recorder::new(Nowhere, \"A\", 50).step(&mut guard, true, 0.02);
        guard.hit(damage, true).through
    }
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }";

fn rustc(dir: &Path, source: &Path, flags: &[&str]) -> Output {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--edition=2024", "-Cpanic=abort"]).args(flags).arg("--out-dir").arg(dir).arg("-L").arg(dir);
    rustc.arg(source).output().expect("rustc runs")
}

#[test]
fn the_runtime_links_without_std_or_an_allocator() {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no_std");
    std::fs::create_dir_all(&dir).unwrap();
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs");
    let built = rustc(&dir, &library, &["--crate-type=rlib", "--crate-name=guardsmith_runtime"]);
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    let link = |extra: &str| {
        let source = dir.join("bare.rs");
        std::fs::write(&source, format!("{BARE_PROGRAM}\n{extra}")).unwrap();
        let output = rustc(&dir, &source, &["--crate-type=staticlib", "--extern=guardsmith_runtime"]);
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
    };
    assert_eq!(link(""), Ok(()));
    assert!(link("extern crate std;").unwrap_err().contains("panic_impl"));
    assert!(link("extern crate alloc;").unwrap_err().contains("allocator"));
}
