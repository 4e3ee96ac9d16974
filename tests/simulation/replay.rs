//! However a run is computed or repeated, it comes out the same.

use guardsmith::model::{Metric, Player};
use guardsmith::sim::{EDGES, HitOutcome, STATES, Setup, Stride, Trace, run, trace};
use guardsmith_runtime::Guard;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::{mistake, seeded, tuning_with_rules};
use crate::{assert_near, plain, schedule};

#[track_caller]
fn assert_same_run(one: &Trace, other: &Trace) {
    assert_eq!((&one.edges, &one.holds, one.hits.len()), (&other.edges, &other.holds, other.hits.len()));
    for (one, other) in one.hits.iter().zip(&other.hits) {
        assert_eq!((one.outcome, one.state, one.shielded), (other.outcome, other.state, other.shielded));
        assert_near(one.meter, other.meter);
    }
    Metric::ALL.into_iter().for_each(|metric| assert_near(one.totals[metric], other.totals[metric]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn skipping_equals_stepping(tuning in tuning_with_rules(), mistake in mistake()) {
        let (schedule, setup) = (schedule(&tuning), Setup::new(&tuning, mistake));
        for player in tuning.players.players() {
            let [skipped, stepped] =
                [Stride::Skipping, Stride::Stepping].map(|stride| trace(&schedule, &Setup { stride, ..setup }, player, 3));
            assert_same_run(&skipped, &stepped);
            prop_assert_eq!(run(&schedule, &setup, player, 3), skipped.totals);
        }
    }

    #[test]
    fn every_player_equals_a_plain_tick_loop(tuning in tuning_with_rules()) {
        let (schedule, setup) = (schedule(&tuning), Setup::new(&tuning, None));
        for player in tuning.players.players() {
            let Trace { totals, holds, .. } = trace(&schedule, &setup, player, 1);
            for (metric, expected) in Metric::ALL.into_iter().zip(plain::figures(&tuning, &holds)) {
                prop_assert!((totals[metric] - expected).abs() < 1e-6, "{player:?} {metric:?}: {totals:?}, {expected}");
            }
        }
    }

    #[test]
    fn a_runs_holds_repeat_it_as_the_script(tuning in tuning_with_rules(), mistake in mistake()) {
        let setup = Setup::new(&tuning, mistake);
        for player in tuning.players.players() {
            let original = trace(&schedule(&tuning), &setup, player, 2);
            let mut scripted = tuning.clone();
            scripted.fights[0].holds = original.holds_in_seconds();
            assert_same_run(&original, &trace(&schedule(&scripted), &setup, Player::Script, 0));
        }
    }

    #[test]
    fn a_trace_reads_as_a_bare_guard_on_every_tick(tuning in tuning_with_rules(), player: Index) {
        let player = *player.get(&Vec::from_iter(tuning.players.players()));
        let trace = trace(&schedule(&tuning), &Setup::new(&tuning, None), player, 0);
        let mut guard = Guard::new(tuning.values.for_guard()).with_meter(tuning.fights[0].start_meter.unwrap_or(f64::MAX));
        let mut states = trace.spans().flat_map(|span| span.ticks.map(move |tick| (tick, span.state)));
        let mut lowest = guard.meter();
        for tick in 0..=trace.last_tick {
            prop_assert_eq!(trace.state_at(tick), guard.state());
            prop_assert_eq!(states.next(), Some((tick, guard.state())));
            assert_near(trace.meter_at(tick), guard.meter());
            for hit in trace.hits_in(tick..tick + 1).iter().filter(|hit| hit.outcome != HitOutcome::Cancelled) {
                prop_assert_eq!(hit.outcome, guard.take(hit.strike.blow(), hit.strike.guardable()).outcome.into());
                lowest = lowest.min(guard.meter());
            }
            guard.step(trace.held_at(tick), 1.0 / f64::from(tuning.tick_rate));
            lowest = lowest.min(guard.meter());
        }
        assert_near(trace.totals[Metric::LowestMeter], lowest);
        prop_assert_eq!(states.next(), None);
        assert_near(trace.meter_at(trace.last_tick + 1), guard.meter());
        assert_near(STATES.iter().map(|&state| trace.time_share(state)).sum(), 1.0);
    }

    #[test]
    fn runs_follow_the_seven_edges_even_with_a_mistake(tuning in tuning_with_rules(), mistake in mistake()) {
        for player in tuning.players.players() {
            let trace = trace(&schedule(&tuning), &Setup::new(&tuning, mistake), player, 0);
            let counted: usize = EDGES.iter().map(|&(from, to, _)| trace.edge_count(from, to)).sum();
            prop_assert_eq!(counted, trace.edges.len());
            prop_assert!(trace.edges.windows(2).all(|pair| pair[0].to == pair[1].from));
            prop_assert!(trace.meter.iter().all(|(_, meter)| (0.0..=trace.full_meter).contains(meter)));
        }
    }
}
