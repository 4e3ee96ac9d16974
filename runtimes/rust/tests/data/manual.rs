//! Runs the manual's Rust. `.ci/engines` cuts it out into the folder `MANUAL`, with braces around each fragment.

use guardsmith_runtime::ticks_in;

include!(concat!(env!("MANUAL"), "/hero.rs"));

fn main() -> Result<(), PresetError> {
    let mut hero = Hero::new(include_str!("duellist.guard.json"))?;
    (0..20).for_each(|_| hero.tick(true));
    hero.struck(20.0, 59.0);
    hero.struck(20.0, 61.0);
    assert_eq!((hero.health, hero.animation), (78.0, State::Guard));

    let (mut guard, mut health, mut protected_ticks) = (hero.guard, 100.0_f64, 0);
    for (damage, guardable) in [(30.0, false), (20.0, true)] {
        include!(concat!(env!("MANUAL"), "/health.rs"));
    }
    assert_eq!((health, protected_ticks, guard.meter()), (70.0, 31, hero.guard.meter() - 20.0));

    let (held, rolling, frame_time) = (true, true, 1.0 / 60.0);
    include!(concat!(env!("MANUAL"), "/dodge.rs"));
    assert_eq!(guard.state(), State::Lowering);

    println!("PASS 3 snippets");
    Ok(())
}
