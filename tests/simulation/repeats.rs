use guardsmith::model::repeat::offsets;

#[test]
fn equal_gaps_do_not_drift() {
    assert_eq!(offsets(3, 0.5, 0.5, 60), [30, 60, 90]);
    assert_eq!(offsets(4, 0.15, 0.15, 30), [5, 9, 14, 18]);
    assert_eq!(offsets(10_000, 0.11, 0.11, 60)[9_999], 66_000);
    assert_eq!(offsets(10_000, 0.1666, 0.1666, 60)[9_999], 100_000, "10 f, as it is stored");
}

#[test]
fn the_gap_eases_along_a_smoothstep() {
    // Gaps of 96, 86, 64, 42 and 32 ticks.
    assert_eq!(offsets(5, 1.5, 0.5, 64), [96, 182, 246, 288, 320]);
    assert_eq!(offsets(2, 0.5, 1.0, 60), [30, 90]);
    assert_eq!(offsets(1, 0.5, 1.0, 60), [30]);
    assert!(offsets(0, 0.5, 1.0, 60).is_empty());
}

#[test]
fn copies_never_share_a_tick() {
    for gap in [0.0, 0.001, -1.0, f64::NAN] {
        assert_eq!(offsets(3, gap, gap, 60), [1, 2, 3]);
    }
}
