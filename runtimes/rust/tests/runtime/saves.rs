//! The runtime of each format wrote its files in `data/saves`: a guard in mid-tick, its values, and a game's own byte.

use std::path::Path;

use guardsmith_runtime::{Blow, FORMAT, Guard, Key, Values};

type Game = (Guard, Values, u8);

fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/saves").join(name)).unwrap()
}

fn game(format: u32) -> Game {
    let keys = Key::ALL.iter().filter(|key| key.since() == format);
    let with = |numbers: [f64; 5]| keys.zip(numbers).fold(Values::default(), |all, (&key, it)| all.with(key, it));
    let unparryable = |damage| Blow::new(damage).with_parryable(false);
    let (mut values, presses, blows): (_, &[bool], &[Blow]) = match format {
        1 => (Values::default(), &[true; 12], &[Blow::new(61.0)]),
        2 => (with([-7.0, 3.0, -6.0, 0.5, 0.25]), &[true], &[unparryable(61.0)]),
        _ => (
            with([0.02, 0.1, 0.05, 0.4, 0.2]).with(Key::LowerTime, 0.0),
            &[true, false, true, true, true],
            &[Blow::new(5.0), unparryable(5.0)],
        ),
    };
    values.refill_while_recovering = format == 2;
    let mut guard = Guard::new(values);
    presses.iter().for_each(|&held| _ = guard.step(held, 1.0 / 64.0));
    guard.spend(f64::from(format == 2));
    blows.iter().for_each(|&blow| _ = guard.take(blow, true));
    (guard, values, 77)
}

#[test]
fn text_and_binary_saves_of_every_format_load() {
    for format in 1..=FORMAT {
        assert_eq!(serde_json::from_slice::<Game>(&file(&format!("{format}.json"))).unwrap(), game(format));
        assert_eq!(ron::de::from_bytes::<Game>(&file(&format!("{format}.ron"))).unwrap(), game(format));
        assert_eq!(postcard::from_bytes::<Game>(&file(&format!("{format}.postcard"))).unwrap(), game(format));
    }
}

#[test]
fn a_save_has_one_form_whichever_rules_are_on() {
    assert_eq!(postcard::to_allocvec(&game(FORMAT)).unwrap(), file(&format!("{FORMAT}.postcard")));
    let keys = |format| serde_json::to_string(&game(format)).unwrap().matches(':').count();
    assert_eq!(keys(1), keys(FORMAT));
}

#[test]
fn a_save_that_is_cut_short_or_newer_is_refused() {
    let mut saved = postcard::to_allocvec(&game(FORMAT).0).unwrap();
    assert!((0..saved.len()).all(|length| postcard::from_bytes::<Guard>(&saved[..length]).is_err()));
    saved[..8].copy_from_slice(&(-4.0_f64).to_le_bytes());
    assert!(postcard::from_bytes::<Guard>(&saved).is_err());

    let json = serde_json::to_string(&game(1).0).unwrap();
    for (old, new, says) in [
        (r#""meter":0.0,"#, "", "meter"),
        (r#""elapsed":0.0,"#, "", "elapsed"),
        (r#""breakTime":1.2,"#, "", "breakTime"),
        ("-3.0", "-4.0", "update the runtime"),
    ] {
        let refusal = serde_json::from_str::<Guard>(&json.replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(says), "{refusal}");
    }
}
