//! Version 0.1.0 wrote these saves, between a break and its step.

use guardsmith_runtime::{Guard, Values};

const JSON: &str = r#"{"values":{"parryWindow":0.15,"guardReduction":0.8,"guardMeter":60.0,"meterRegen":15.0,"breakTime":1.2,"lowerTime":0.3,"refillWhileRecovering":false},"meter":0.0,"elapsed":0.0,"state":"broken","releaseOwed":true,"brokeThisTick":true}"#;
const RON: &str = "(values:(parryWindow:0.15,guardReduction:0.8,guardMeter:60.0,meterRegen:15.0,breakTime:1.2,lowerTime:0.3,refillWhileRecovering:false),meter:0.0,elapsed:0.0,state:broken,releaseOwed:true,brokeThisTick:true)";

fn broken() -> Guard {
    let mut guard = crate::rules::guarding();
    guard.hit(61.0, true);
    guard
}

#[test]
fn a_text_save_of_the_first_release_loads() {
    assert_eq!(serde_json::from_str::<Guard>(JSON).unwrap(), broken());
    assert_eq!(ron::from_str::<Guard>(RON).unwrap(), broken());
}

#[test]
fn so_does_a_binary_save_with_the_games_own_data_after_it() {
    let values = [0.15, 0.8, 60.0, 15.0, 1.2, 0.3_f64].map(f64::to_le_bytes).concat();
    let saved = [&values[..], &[0], &[0; 16], &[4, 1, 1], &values[..], &[0], &[77]].concat();
    let game = (broken(), Values::default(), 77_u8);
    assert_eq!(postcard::from_bytes::<(Guard, Values, u8)>(&saved).unwrap(), game);
}

#[test]
fn a_save_that_is_cut_short_is_refused() {
    let mut values = Values::default();
    values.regen_delay = 1.0;
    let mut guard = Guard::new(values);
    guard.spend(1.0);
    let saved = postcard::to_allocvec(&guard).unwrap();
    assert!((0..saved.len()).all(|length| postcard::from_bytes::<Guard>(&saved[..length]).is_err()));
    assert!(serde_json::from_str::<Guard>(&JSON.replace(r#""meter":0.0,"#, "")).is_err());
}
