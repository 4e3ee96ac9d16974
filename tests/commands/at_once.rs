use std::process::Stdio;

use crate::support::{DUEL, Desk};

#[test]
fn of_imports_into_one_tuning_at_once_each_lands_or_fails() {
    const NAMES: [&str; 4] = ["Ogre", "Imp", "Wolf", "Crab"];
    for _ in 0..12 {
        let desk = Desk::new();
        for name in NAMES {
            desk.write(&format!("{name}.csv"), &format!("Enemy,Move,Startup (f),Damage\n{name},Bite,30,10\n"));
        }
        let start = |name| {
            let mut import = desk.command(&format!("import DUEL {name}.csv DUEL"));
            import.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let landed = NAMES.map(start).map(|mut import| import.wait().unwrap().success());
        assert!(landed.contains(&true));
        assert_eq!(NAMES.map(|name| desk.read(DUEL).contains(name)), landed);
    }
}
