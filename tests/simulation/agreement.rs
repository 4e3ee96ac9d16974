//! Every shortcut gives the plain path's figures, and no two ways of asking contradict one another.

use std::collections::BTreeSet;
use std::sync::Arc;

use guardsmith::analysis::{Baseline, Detail, Judge, Slider, Task, compare, solve, sweep, sweeps};
use guardsmith::editor::{Action, Edit, Editor};
use guardsmith::model::{Factor, Goal, Metric, Param, Player, Tuning, Variant, validate};
use guardsmith::sim::{Progress, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::{mistake, seeded, tuning_with_enemies};
use crate::{failing, judged, on_threads};

prop_compose! {
    fn goal()(
        fight in select(vec!["Fight", "Encounter"]), player in select(Player::ALL[..10].to_vec()),
        metric in select(Metric::ALL.to_vec()), against in proptest::option::weighted(0.25, select(Player::ALL[..10].to_vec())),
    ) -> Goal {
        Goal { against, max: Some(3.0), ..Goal::new("", fight, player, metric) }
    }
}

prop_compose! {
    fn with_goals(most: usize, runs: Vec<u32>)(
        tuning in tuning_with_enemies(), mut goals in vec(goal(), 1..=most), runs in select(runs),
        tick_rate in select(vec![4, 10, 20, 30]),
    ) -> Tuning {
        goals.iter_mut().zip(1..).for_each(|(goal, number)| goal.name = format!("Goal {number}"));
        Tuning { goals, runs, tick_rate, ..tuning }
    }
}

fn combination() -> Vec<String> {
    vec!["Shield".into(), "Hard".into()]
}

prop_compose! {
    /// With two groups of variants, and bounds close to the figures that their combination gives, on either side.
    fn document()(
        mut tuning in with_goals(3, vec![6]), slack in vec(select(vec![-0.15, 0.0, 0.0, 0.1, 0.5]), 3),
        meter in 20.0..90.0, factor in 0.5..1.5, damage in 0.5..1.5,
    ) -> Tuning {
        let variant = |name: &str| Variant { name: name.into(), group: name.into(), ..Variant::default() };
        let scale = [(Factor::Value(Param::GuardReduction), factor), (Factor::EnemyDamage, damage)].into();
        tuning.variants =
            vec![Variant { values: [(Param::GuardMeter, meter)].into(), ..variant("Shield") }, Variant { scale, ..variant("Hard") }];
        let results = judged(&tuning.with_variants(&combination())).goals;
        for ((goal, result), slack) in tuning.goals.iter_mut().zip(results).zip(slack) {
            let (mean, size) = (result.value.mean, result.value.mean.abs().max(0.1));
            (goal.min, goal.max) = (Some(mean - slack * size), Some(mean + 0.3 * size));
        }
        tuning
    }
}

fn settle(editor: &mut Editor) {
    while editor.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(1));
        editor.poll();
    }
}

fn assert_window_agrees(editor: &mut Editor, view: &Tuning) {
    settle(editor);
    let (check, ranges) = (judged(view), sweeps(view, None, &Progress::default()).unwrap());
    for (index, &result) in check.goals.iter().enumerate() {
        assert_eq!(editor.goal_result(index), Some((result, true)));
    }
    let verdicts = [&editor.replay.rules, &check.rules].map(|rules| Vec::from_iter(rules.iter().map(|it| it.detail())));
    assert_eq!(verdicts[0], verdicts[1]);
    for sweep in &ranges {
        assert_eq!(editor.sweep(sweep.key.clone()).fresh().map(|shown| shown.passing()), Some(sweep.passing()));
        let is_inside = sweep.passing().iter().any(|range| sweep.contains(range, view.number(&sweep.key).unwrap()));
        assert_eq!(is_inside, check.passed(), "{:?}", sweep.key);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn a_sweep_equals_a_check_of_each_step(
        mut tuning in with_goals(4, vec![3, 12, 40]), mistake in mistake(), stride in 1..9_usize, start in 0..100_usize,
    ) {
        // Only a script has shortcuts that must be exact on every step.
        tuning.goals.iter_mut().for_each(|goal| goal.fight = "Fight".into());
        let (judge, progress) = (Judge::new(&tuning, Setup::new(&tuning, mistake)), Progress::default());
        for key in Param::SIX.into_iter().chain(Param::RULES) {
            let steps = Slider::new(&tuning, key).steps;
            let skipped = start.min(steps.len().saturating_sub(12 * stride));
            let slider = Slider { key: key.into(), steps: steps.into_iter().skip(skipped).step_by(stride).take(12).collect() };
            for step in sweep(&judge, &slider, Detail::Edges, &|_| {}, &progress).unwrap().steps {
                let plain = judge.verdict(tuning.values.with(key, step.value), &progress).unwrap();
                prop_assert_eq!((&step.goals, step.failing), (&plain.goals, plain.failing()), "{:?} {}", key, step.value);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    #[test]
    fn sweeps_are_the_same_on_any_number_of_threads(tuning in with_goals(2, vec![40])) {
        let [one, five] = [1, 5].map(|threads| on_threads(threads, || sweeps(&tuning, None, &Progress::default())));
        prop_assert_eq!(one, five);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn check_ranges_solve_diff_and_the_window_agree(
        file in document(), free in proptest::sample::subsequence(Param::ALL[..11].to_vec(), 2..=3),
    ) {
        validate(&file).unwrap();
        let (view, progress) = (file.with_variants(&combination()), Progress::default());
        let mut editor = Editor::new(None, Arc::new(|| {}));
        editor.perform(Edit::Replace(Box::new(file.clone())).into());
        editor.perform(Action::ShowVariants(combination()));
        assert_window_agrees(&mut editor, &view);

        let locked = BTreeSet::from_iter(view.values.tunable().filter(|key| !free.contains(key)));
        let free = view.values.tunable().filter(|key| free.contains(key)).map(Into::into).collect();
        let proposal = solve(&file, &Task { free, combination: Some(combination()) }, &progress).unwrap();
        locked.iter().for_each(|&key| editor.perform(Action::Lock(key, true)));
        editor.perform(Action::Solve);
        settle(&mut editor);
        prop_assert_eq!(editor.proposal().fresh().as_deref().cloned(), Some(proposal.clone()));

        editor.perform(Edit::Replace(Box::new(proposal.applied_to(&file))).into());
        let applied = editor.document.tuning().with_variants(&combination());
        assert_window_agrees(&mut editor, &applied);
        let (before, after) = (failing(&view), failing(&applied));
        prop_assert_eq!(&after, &Vec::from_iter(proposal.conflicts.iter().map(|conflict| conflict.name.clone())));
        prop_assert!(after.iter().all(|name| before.contains(name)), "{after:?} is worse than {before:?}");
        prop_assert_eq!(proposal.solved, after.is_empty() && proposal.unsettled.is_empty());
        prop_assert_eq!(before.is_empty(), proposal.started_lucky || proposal.solved && proposal.changes.is_empty());

        let diff = compare(&applied, &Baseline::of(&view), None, &[], &progress).unwrap();
        let sides = diff.goals.iter().map(|goal| (goal.before, goal.after));
        prop_assert!(sides.eq(judged(&view).goals.into_iter().zip(judged(&applied).goals)));
    }
}
