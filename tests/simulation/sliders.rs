use guardsmith::analysis::{Slider, consequence, stretch};
use guardsmith::model::{Param, Tuning};
use guardsmith::units::ticks;

use crate::set;

fn outline(tuning: &Tuning, key: Param) -> (f64, f64, f64, usize) {
    let slider = Slider::new(tuning, key);
    (slider.first(), slider.steps[1], slider.last(), slider.steps.len())
}

#[test]
fn the_steps_at_the_defaults() {
    let expected = [
        (0.0, 0.0166, 0.5, 31),
        (0.0, 0.01, 1.0, 101),
        (1.0, 2.0, 200.0, 200),
        (0.0, 0.5, 100.0, 201),
        (0.0, 0.0166, 3.0, 181),
        (0.0, 0.0166, 1.0, 61),
    ];
    assert_eq!(Param::SIX.map(|key| outline(&Tuning::default(), key)), expected);
}

#[test]
fn meter_and_regen_scale_with_the_typical_hit() {
    let tuning = set(&Tuning { typical_hit: 8.0, ..Tuning::default() }, &[(Param::GuardMeter, 32.0)]);
    assert_eq!(outline(&tuning, Param::GuardMeter), (0.4, 0.8, 80.0, 200));
    assert_eq!(outline(&tuning, Param::MeterRegen), (0.0, 0.2, 40.0, 201));
    assert_eq!(Slider::new(&tuning, Param::MeterRegen).steps[3], 0.6, "no floating-point noise");
}

#[test]
fn time_sliders_step_by_a_tick_and_end_on_one() {
    for tick_rate in [1, 25, 30, 144, 997] {
        let steps = Slider::new(&Tuning { tick_rate, ..Tuning::default() }, Param::ParryWindow).steps;
        assert!(steps.iter().map(|&step| ticks::in_length(step, tick_rate)).eq(0..=tick_rate.div_ceil(2)));
    }
    let slow = Tuning { tick_rate: 30, ..Tuning::default() };
    let slider = Slider::new(&slow, Param::ParryWindow);
    assert_eq!(slider.steps[slider.position(&slow, 0.15)], 0.1666);
}

#[test]
fn a_slider_widens_to_show_its_value_with_a_bounded_number_of_steps() {
    let with = |key, value| outline(&set(&Tuning::default(), &[(key, value)]), key);
    assert_eq!(with(Param::GuardMeter, 250.0), (1.0, 2.0, 250.0, 250));
    assert_eq!(with(Param::GuardMeter, 0.25), (0.25, 1.0, 200.0, 201));
    assert_eq!(with(Param::ParryWindow, 5.0), (0.0, 0.0166, 5.0, 301));
    assert_eq!(with(Param::GuardMeter, 1e6), (1.0, 2.0, 1e6, 800));
}

#[test]
fn each_value_has_a_plain_consequence() {
    let usual = [
        "mashing parries 32%",
        "a blocked 20 lets 4 through",
        "blocks three hits of 20",
        "full in 4 s",
        "helpless for 1.2 s after a break",
        "at most 2.1 parry windows a second",
    ];
    assert_eq!(Param::SIX.map(|key| consequence(&Tuning::default(), key, false)), usual);
    let in_frames = [Param::MeterRegen, Param::BreakTime].map(|key| consequence(&Tuning::default(), key, true));
    assert_eq!(in_frames, ["full in 240 f", "helpless for 72 f after a break"]);
    let extreme = [
        (Param::ParryWindow, 0.0, "nothing can be parried"),
        (Param::GuardMeter, 19.0, "breaks on one hit of 20"),
        (Param::GuardMeter, 20.0, "blocks one hit of 20"),
        (Param::MeterRegen, 0.0, "never refills"),
        (Param::BreakTime, 0.0, "a break is over at once"),
    ];
    for (key, value, words) in extreme {
        assert_eq!(consequence(&set(&Tuning::default(), &[(key, value)]), key, false), words);
    }
}

#[test]
fn a_length_that_the_rate_stretches_says_so() {
    let slow = Tuning { tick_rate: 30, ..Tuning::default() };
    assert_eq!(stretch(&slow, Param::ParryWindow).unwrap(), "0.15 s at 30 Hz lasts 0.167 s");
    assert_eq!(stretch(&set(&slow, &[(Param::ParryWindow, 0.1666)]), Param::ParryWindow), None);
    assert_eq!(Param::SIX.map(|key| stretch(&Tuning::default(), key)), [const { None }; 6]);
}

#[test]
fn a_signed_slider_reaches_as_far_each_way() {
    assert_eq!(outline(&Tuning::default(), Param::ParryCost), (-40.0, -39.0, 40.0, 81));
    assert_eq!(
        outline(&set(&Tuning::default(), &[(Param::RaisedRegen, -50.0)]), Param::RaisedRegen),
        (-50.0, -49.0, 50.0, 101)
    );
    assert_eq!(outline(&Tuning::default(), Param::RaiseCost), (0.0, 0.5, 30.0, 61));
}

#[test]
fn with_no_window_lower_time_promises_no_parry() {
    let tuning = set(&Tuning::default(), &[(Param::ParryWindow, 0.0)]);
    assert_eq!(consequence(&tuning, Param::LowerTime, false), "at most 3 raises a second");
}

#[test]
fn each_extra_rule_has_a_plain_consequence() {
    let cases = [
        (Param::ParryCost, 15.0, "a parry takes 25% of the meter"),
        (Param::ParryCost, -6.0, "a parry wins back 10% of the meter"),
        (Param::RaiseCost, 3.0, "each raise takes 5% of the meter"),
        (Param::RaisedRegen, -20.0, "holding empties it in 3 s"),
        (Param::RaisedRegen, 10.0, "holding fills it in 6 s"),
        (Param::BreakReduction, 0.25, "a breaking 20 lets 15 through"),
        (Param::RegenDelay, 0.0, "off"),
        (Param::RaiseTime, 0.05, "open for 0.05 s after each press"),
        (Param::LowerAfterParry, 0.05, "a parry can follow a parry after 0.05 s"),
        (Param::MashPenalty, 0.05, "no window after 3 quick presses"),
        (Param::MashReset, 0.4, "presses up to 0.4 s apart are mashing"),
        (Param::BlockStun, 0.2, "stuck in the guard for 0.2 s after a block"),
    ];
    for (key, value, words) in cases {
        assert_eq!(consequence(&set(&Tuning::default(), &[(key, value)]), key, false), words);
    }
}
