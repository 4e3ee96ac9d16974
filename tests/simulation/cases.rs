//! Fights with known results, several of them faults that games have shipped.

use guardsmith::format::read;
use guardsmith::model::{Metric, Player, lookup};
use guardsmith::sim::{Setup, Stride, trace};
use serde_json::{Value, json};

use crate::{assert_near, fight, played, schedule, with_fight};

#[test]
fn every_recorded_fight_gives_its_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("fights.json")).unwrap();
    assert_eq!(cases.len(), 15);
    for (case, stride) in cases.iter().flat_map(|case| [(case, Stride::Skipping), (case, Stride::Stepping)]) {
        println!("{} ({stride:?})", case["name"]);
        let tuning = read::parse(case["tuning"].to_string().as_bytes(), None).unwrap().tuning;
        let trace = trace(&schedule(&tuning), &Setup { stride, ..Setup::new(&tuning, None) }, Player::Script, 0);
        let expected = &case["expected"];
        assert_eq!(trace.hits.len(), expected["hits"].as_array().unwrap().len());
        for (hit, expected) in trace.hits.iter().zip(expected["hits"].as_array().unwrap()) {
            assert_eq!(json!([hit.strike.tick, hit.outcome.name()]), json!([expected["tick"], expected["outcome"]]));
            assert_near(hit.through, expected["through"].as_f64().unwrap());
            assert_near(hit.meter, expected["meter"].as_f64().unwrap());
        }
        let edges = trace.edges.iter().map(|it| json!({ "tick": it.tick, "from": it.from.name(), "to": it.to.name() }));
        assert_eq!(edges.collect::<Value>(), expected["transitions"]);
        for (metric, figure) in expected["totals"].as_object().unwrap() {
            assert_near(trace.totals[lookup::metric(metric).unwrap()], figure.as_f64().unwrap());
        }
    }
}

#[test]
fn every_metric_of_one_fight() {
    let mut fight = fight(&[(5, 10.0), (30, 40.0), (60, 30.0), (90, 70.0), (100, 50.0), (110, -9.0)], &[(0, 95)]);
    fight.attacks[4].swing.unblockable = true;
    let totals = played(&with_fight(fight), Player::Script).totals;
    // The break ends on tick 132, which leaves 48 ticks of refill.
    let expected = [158.0, 0.79, 1.0, 1.0, 1.0, 0.25, 20.0, 0.0, 12.0, 0.0, 1.0, 1.5];
    Metric::ALL.into_iter().zip(expected).for_each(|(metric, expected)| assert_near(totals[metric], expected));
}

#[test]
fn a_share_of_nothing_is_zero_and_a_late_attack_counts_nowhere() {
    let mut fight = fight(&[(121, 20.0)], &[]);
    fight.duration = 2.0;
    let trace = played(&with_fight(fight), Player::Script);
    assert!(trace.hits.is_empty());
    let shown = [Metric::DamageShare, Metric::ParryShare, Metric::FirstBreakTime, Metric::SurvivalTime];
    assert_eq!(shown.map(|metric| trace.totals[metric]), [0.0, 0.0, 2.0, 2.0]);
}

#[test]
fn chip_damage_that_sums_to_full_health_kills() {
    let attacks: Vec<_> = (1..=25).map(|hit| (hit * 180, 20.0)).collect();
    let totals = played(&with_fight(fight(&attacks, &[])), Player::Blocker).totals;
    assert_eq!((totals[Metric::FinalHealth], totals[Metric::SurvivalTime]), (0.0, 75.0));
}
