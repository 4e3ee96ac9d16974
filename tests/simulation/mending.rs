//! Bands and the solver on encounters, and on numbers other than the guard's.

use std::sync::{Arc, Mutex};

use guardsmith::analysis::{Detail, Judge, Proposal, Slider, Sweep, Task, solve, sweep, sweep_each};
use guardsmith::editor::{Action, Edit, Editor, Workspace};
use guardsmith::model::{Address, Goal, Metric, Param, Player, Tuning, Variant};
use guardsmith::presets;
use guardsmith::sim::{Progress, Schedule, Setup, measure};
use guardsmith::units::ticks;
use guardsmith::words::band::{Phrase, evidence};
use guardsmith::words::solver as words;

use crate::{failing, judged, on_threads, parsed};

/// Its jab is too fast to react to.
fn duellist() -> Tuning {
    parsed(
        r#"(version: 3, name: "Duel", runs: 100,
            enemies: [
                (name: "Duellist", moves: [(name: "Jab", startup: "8f", damage: 10), (name: "Cut", startup: "40f", damage: 20)]),
                (name: "Bystander", moves: [(name: "Kick", startup: "30f", damage: 5)]),
            ],
            fights: [(name: "Duel", duration: 12, enemies: [(enemy: "Duellist")])],
            goals: [(name: "Learnable", fight: "Duel", player: "average", metric: "parryShare", min: 0.6),
                    (name: "Holding breaks", fight: "Duel", player: "turtle", metric: "breakShare", min: 0.5),
                    (name: "A block holds a while", fight: "Duel", player: "turtle", metric: "blocks", min: 2)])"#,
    )
}

fn with(tuning: &Tuning, path: &str, amount: f64) -> Tuning {
    let mut changed = tuning.clone();
    changed.set_number(&Address::parse(path, tuning).unwrap(), amount);
    changed
}

fn fair_duellist() -> Tuning {
    with(&duellist(), "Duellist/Jab/startup", 0.5)
}

fn swept(tuning: &Tuning, path: &str, detail: Detail) -> Sweep {
    let key = Address::parse(path, tuning).unwrap();
    sweep_each(tuning, &[key], None, detail, &Progress::default()).unwrap().remove(0)
}

fn mended(tuning: &Tuning, path: &str) -> Proposal {
    solve(tuning, &Task { free: tuning.freed(path).unwrap(), combination: None }, &Progress::default()).unwrap()
}

fn goal(name: &str, player: Player, metric: Metric, min: Option<f64>, max: Option<f64>) -> Goal {
    Goal { min, max, ..Goal::new(name, "Duel", player, metric) }
}

#[test]
fn a_band_read_on_a_few_steps_is_that_of_every_step() {
    let tuning = fair_duellist();
    for path in ["parryWindow", "guardMeter", "lowerTime", "Duellist/Jab/startup", "Duellist/Cut/damage"] {
        let [quick, whole] = [Detail::Edges, Detail::Whole].map(|detail| swept(&tuning, path, detail).passing());
        assert!(whole.iter().any(|range| !range.below.is_empty() || !range.above.is_empty()), "{path} has no edge");
        assert_eq!(quick, whole, "{path}");
    }
}

#[test]
fn only_numbers_that_move_no_figure_are_left_to_the_arena() {
    let mut tuning = presets::standard();
    tuning.runs = 20;
    tuning.enemies.iter_mut().flat_map(|enemy| &mut enemy.moves).for_each(|played| played.knockback = 1.0);
    tuning.enemies.iter_mut().for_each(|enemy| enemy.build.flinches = true);
    let figures = |tuning: &Tuning| {
        let of_fight = |fight| {
            measure(&Schedule::of(tuning, fight), &Setup::new(tuning, None), Player::Average, &Progress::default())
        };
        Vec::from_iter(tuning.fights.iter().filter(|fight| fight.is_encounter()).map(of_fight))
    };
    let (before, mut tried) = (figures(&tuning), 0);
    for key in tuning.parts().flat_map(|part| part.addresses().collect::<Vec<_>>()).filter(|it| it.row().is_for_arena) {
        let mut changed = tuning.clone();
        changed.set_number(&key, Slider::tried(&tuning, key.clone()).last());
        assert_eq!(figures(&changed), before, "{key}");
        tried += 1;
    }
    assert!(tried > 10);
}

#[test]
fn check_passes_on_an_edge_and_fails_one_step_beyond() {
    let (tuning, path) = (duellist(), "Duellist/Jab/startup");
    let range = &swept(&tuning, path, Detail::Edges).passing()[0];
    let beyond = ticks::to_seconds(ticks::in_length(range.from, 60) - 1, 60);
    assert_eq!(failing(&with(&tuning, path, range.from)), [""; 0]);
    assert_eq!(
        (failing(&with(&tuning, path, beyond)), &range.below[..]),
        (range.below.clone(), &["Learnable".into()][..])
    );
}

#[test]
fn a_rough_band_comes_before_the_exact_one() {
    let (tuning, parts) = (fair_duellist(), Mutex::new(Vec::new()));
    let (judge, slider) = (Judge::new(&tuning, Setup::new(&tuning, None)), Slider::tried(&tuning, Param::GuardMeter));
    let note = |part: Sweep| parts.lock().unwrap().push(part.passing());
    let exact = sweep(&judge, &slider, Detail::Edges, &note, &Progress::default()).unwrap().passing();
    let first = parts.into_inner().unwrap().remove(0);
    assert!((first[0].to - exact[0].to).abs() <= 25.0, "{first:?} is far from {exact:?}");
}

#[test]
fn a_goal_out_of_reach_is_named_and_the_rest_keep_their_band() {
    let mut tuning = fair_duellist();
    let band = swept(&tuning, "guardMeter", Detail::Edges).passing();
    tuning.goals.push(goal("Untouched", Player::Idle, Metric::DamageThrough, None, Some(0.0)));
    let sweep = swept(&tuning, "guardMeter", Detail::Edges);
    assert_eq!((sweep.passing(), sweep.band()), (Vec::new(), band));
    let words = String::from_iter(evidence(&sweep, 60.0).iter().map(Phrase::text));
    assert!(words.starts_with("Untouched fails wherever this stands. The rest pass at "), "{words}");
}

#[test]
fn a_number_of_an_enemy_in_no_goals_fight_passes_everywhere() {
    let sweep = swept(&fair_duellist(), "Bystander/Kick/damage", Detail::Edges);
    assert_eq!(sweep.passing().iter().map(|range| (range.from, range.to)).collect::<Vec<_>>(), [(0.0, 100.0)]);
}

#[test]
fn an_enemys_slider_has_round_steps_and_room_above_its_amount() {
    let outline = |health| {
        let tuning = with(&duellist(), "Duellist/health", health);
        let slider = Slider::tried(&tuning, Address::parse("Duellist/health", &tuning).unwrap());
        (slider.steps[1] - slider.steps[0], slider.last())
    };
    assert_eq!([8.0, 900.0, 50_000.0].map(outline), [(1.0, 100.0), (10.0, 2000.0), (200.0, 64_000.0)]);
}

#[test]
fn a_jab_that_is_too_fast_is_slowed_and_nothing_else_moves() {
    let tuning = duellist();
    let [proposal, again] = [1, 4].map(|threads| on_threads(threads, || mended(&tuning, "Duellist")));
    let [change] = &*proposal.changes else { panic!("{proposal:?}") };
    assert_eq!((change.key.to_string(), &change.mends[..]), ("Duellist/Jab/startup".into(), &["Learnable".into()][..]));
    assert!(proposal.solved && proposal == again && ticks::exactly(change.to, 60).is_some());
    let edge = swept(&tuning, "Duellist/Jab/startup", Detail::Edges).passing()[0].from;
    assert!(change.to <= edge + 4.0 / 60.0, "{} is far past {edge}", change.to);
    for seed in 1..=8 {
        assert_eq!(failing(&Tuning { seed, ..proposal.applied_to(&tuning) }), [""; 0]);
    }
}

#[test]
fn a_number_that_is_many_times_too_small_is_still_the_only_change() {
    for frames in [1, 3, 5] {
        let proposal = mended(&with(&duellist(), "Duellist/Jab/startup", ticks::to_seconds(frames, 60)), "Duellist");
        let changed = Vec::from_iter(proposal.changes.iter().map(|change| change.key.to_string()));
        assert!(proposal.solved && changed == ["Duellist/Jab/startup"], "{frames}: {proposal:?}");
    }
}

#[test]
fn many_faults_that_have_nothing_to_do_with_each_other_are_all_mended() {
    let each = |text: &str| Vec::from_iter((0..10).map(|number| text.replace('#', &number.to_string()))).join(",");
    let tuning = parsed(&format!(
        "(version: 3, name: \"Many\", runs: 20, enemies: [{}], fights: [{}], goals: [{}])",
        each(r#"(name: "Foe #", moves: [(name: "Cut", startup: "30f", damage: 20)])"#),
        each(r#"(name: "Fight #", duration: 6, enemies: [(enemy: "Foe #")])"#),
        each(r#"(name: "Mild #", fight: "Fight #", player: "idle", metric: "damageThrough", max: 30)"#),
    ));
    let free = (0..10).flat_map(|number| tuning.freed(&format!("Foe {number}/Cut/damage")).unwrap()).collect();
    let proposal = solve(&tuning, &Task { free, combination: None }, &Progress::default()).unwrap();
    assert!(proposal.solved && proposal.changes.len() == 10, "{proposal:?}");
}

#[test]
fn goals_that_cannot_hold_together_are_named_and_the_others_are_mended() {
    let mut tuning = duellist();
    tuning.goals.push(goal("Never broken", Player::Turtle, Metric::BreakShare, None, Some(0.1)));
    let proposal = mended(&tuning, "Duellist/Jab");
    assert!(!proposal.solved && proposal.changes.iter().any(|change| change.mends == ["Learnable"]), "{proposal:?}");
    let proposal = mended(&Tuning { goals: tuning.goals[1..].into(), ..tuning }, "guardMeter");
    let [conflict] = &*proposal.conflicts else { panic!("{proposal:?}") };
    assert_eq!(conflict.name, "Never broken");
    assert_eq!(words::why(conflict), "every set tried that passes it fails: Holding breaks");
}

#[test]
fn a_goal_that_nothing_free_bears_on_is_said_to_be_so() {
    let proposal = mended(&duellist(), "Bystander");
    assert_eq!(words::why(&proposal.conflicts[0]), "nothing that was free to move has a part in it");
    assert!(proposal.changes.is_empty());
}

#[test]
fn an_answer_holds_in_every_combination() {
    let mut tuning = duellist();
    let alone = mended(&tuning, "Duellist/Jab/startup").changes[0].to;
    let scale = [(guardsmith::model::Factor::EnemySpeed, 1.4)].into();
    tuning.variants.push(Variant { name: "Hard".into(), scale, ..Variant::default() });
    let proposal = mended(&tuning, "Duellist/Jab/startup");
    assert!(proposal.solved && proposal.changes[0].to > 1.2 * alone, "{proposal:?}");
    assert_eq!(failing(&proposal.applied_to(&tuning).with_variants(&["Hard".into()])), [""; 0]);
}

#[test]
fn a_goal_on_perfect_play_has_an_exact_edge_too() {
    let goals = vec![goal("Can be met", Player::Perfect, Metric::DamageThrough, None, Some(0.0))];
    let tuning = Tuning { goals, runs: 100_000, ..with(&fair_duellist(), "Duellist/pause/max", 0.0) };
    let range = &swept(&tuning, "lowerTime", Detail::Edges).passing()[0];
    let beyond = ticks::to_seconds(ticks::in_length(range.to, 60) + 1, 60);
    assert_eq!([range.to, beyond].map(|wait| failing(&with(&tuning, "lowerTime", wait)).len()), [0, 1]);
}

fn editing(tuning: &Tuning) -> Editor {
    let mut editor = Editor::new(None, Arc::new(|| {}));
    editor.perform(Edit::Replace(Box::new(tuning.clone())).into());
    editor
}

fn wait_until(editor: &mut Editor, is_done: impl Fn(&Editor) -> bool) {
    while !is_done(editor) {
        assert!(editor.is_busy(), "nothing more will come");
        std::thread::sleep(std::time::Duration::from_millis(1));
        editor.poll();
    }
}

#[test]
fn the_editor_has_the_other_goals_bands_before_it_searches_for_perfect_play() {
    let mut tuning = Tuning { tick_rate: 20, runs: 16, ..fair_duellist() };
    tuning.goals.push(goal("Can be met", Player::Perfect, Metric::DamageThrough, None, Some(0.0)));
    let mut editor = editing(&tuning);
    let goals = |editor: &Editor, key| editor.sweep(key).latest.map_or(0, |sweep| sweep.goals.len());
    wait_until(&mut editor, |editor| Param::SIX.into_iter().any(|key| goals(editor, key) == 4));
    assert!(Param::SIX.into_iter().all(|key| goals(&editor, key) >= 3));
    wait_until(&mut editor, |editor| !editor.sweep(Param::LowerTime).is_stale);
    assert_eq!(editor.sweep(Param::LowerTime).fresh().as_deref(), Some(&swept(&tuning, "lowerTime", Detail::Edges)));
}

#[test]
fn mend_frees_the_enemy_and_not_the_guard() {
    let mut editor = editing(&duellist());
    editor.perform(Action::ShowWorkspace(Workspace::Enemies));
    editor.perform(Action::Mend(vec!["Duellist".into()]));
    wait_until(&mut editor, |editor| !editor.proposal().is_stale);
    assert_eq!(editor.proposal().fresh().as_deref(), Some(&mended(&duellist(), "Duellist")));
}

#[test]
fn one_end_of_a_pause_never_drags_the_other_along_unsaid() {
    let mut tuning = with(&with(&fair_duellist(), "Duellist/pause/max", 3.0), "Duellist/pause/min", 2.0);
    tuning.goals = vec![goal("Busy", Player::Idle, Metric::DamageThrough, Some(100.0), None)];
    assert!(!mended(&tuning, "Duellist/pause/max").solved, "only a shorter least pause would do");
    let free = ["min", "max"].map(|end| Address::parse(&format!("Duellist/pause/{end}"), &tuning).unwrap());
    let proposal = solve(&tuning, &Task { free: free.to_vec(), combination: None }, &Progress::default()).unwrap();
    let changed = proposal.applied_to(&tuning);
    let moved = Vec::from_iter(free.iter().filter(|key| changed.number(key) != tuning.number(key)));
    assert!(proposal.solved && proposal.changes.iter().map(|it| &it.key).eq(moved), "{proposal:?}");
}

#[test]
fn health_may_grow_far_past_its_slider() {
    let tuning = parsed(
        r#"(version: 3, runs: 20, hero: (light: (damage: 50)),
            enemies: [(name: "Dummy", health: 600, moves: [(name: "Nudge", damage: 0.1)])],
            fights: [(name: "Duel", duration: 120, enemies: [(enemy: "Dummy")])],
            goals: [(name: "Long", fight: "Duel", player: "average", habit: "light", metric: "fightTime", min: 30)])"#,
    );
    let proposal = mended(&tuning, "Dummy/health");
    assert!(proposal.solved && proposal.changes[0].to > 3_000.0, "{proposal:?}");
}

#[test]
fn a_boss_that_is_mended_to_a_number_of_attempts_keeps_it_on_other_seeds() {
    let tuning = parsed(
        r#"(version: 3, hero: (light: (damage: 30), dodge: ()),
            enemies: [(name: "Keeper", health: 600, moves: [
                (name: "Slash", startup: "28f", damage: 18), (name: "Overhead", startup: "56f", damage: 36),
                (name: "Grab", startup: "46f", damage: 40, unblockable: true)])],
            fights: [(name: "Duel", duration: 120, enemies: [(enemy: "Keeper")])],
            goals: [(name: "A few tries", fight: "Duel", player: "average", metric: "attempts", min: 4, max: 6),
                    (name: "Skill pays", fight: "Duel", player: "expert", metric: "attempts", max: 3)])"#,
    );
    let proposal = mended(&tuning, "Keeper");
    assert!(proposal.solved && proposal.changes.len() <= 3, "{proposal:?}");
    let passes = |&seed: &u64| failing(&Tuning { seed, ..proposal.applied_to(&tuning) }).is_empty();
    assert!((100..120).filter(passes).count() >= 18, "{proposal:?}");
}

#[test]
fn a_goal_that_fails_only_on_the_way_is_no_part_of_a_conflict() {
    let tuning = parsed(
        r#"(version: 3, name: "Duel", runs: 50, hero: (light: (damage: 10)),
            enemies: [(name: "Ogre", health: 200, moves: [(name: "Cut", startup: "30f", recovery: "50f", damage: 20)])],
            fights: [(name: "Duel", duration: 60, enemies: [(enemy: "Ogre")])],
            goals: [(name: "Hard for most", fight: "Duel", player: "average", metric: "winShare", max: 0.05),
                    (name: "Easy for a novice", fight: "Duel", player: "novice", metric: "winShare", min: 0.9),
                    (name: "Soon over", fight: "Duel", player: "expert", metric: "fightTime", max: 25)])"#,
    );
    let conflicts = mended(&tuning, "Ogre").conflicts;
    assert_eq!((conflicts.len(), &conflicts[0].name[..]), (1, "Hard for most"));
    assert_eq!(conflicts[0].conflicts_with, ["Easy for a novice"]);
}

#[test]
fn where_wins_are_rare_a_weaker_boss_takes_no_more_attempts() {
    let numbers = [
        ("Ferryman/Poke/startup", 0.25),
        ("Ferryman/Poke/damage", 18.0),
        ("Ferryman/Oar swing/startup", 0.2666),
        ("Ferryman/Oar swing/knockback", 1.0),
        ("hero/light/recovery", 0.3),
    ];
    let mut boss = parsed(include_str!("../../benches/analysis/boss.tuning.ron"));
    boss.goals.retain(|goal| goal.player == Player::Novice);
    let boss = numbers.iter().fold(boss, |boss, &(path, amount)| with(&boss, path, amount));
    let attempts = |health| judged(&with(&boss, "Ferryman/health", f64::from(health))).goals[0].value.mean;
    let by_health = Vec::from_iter((600..=800).step_by(20).map(attempts));
    assert!(by_health.is_sorted_by(|weaker, stronger| *weaker < stronger + 3.0), "{by_health:?}");
    assert!(attempts(700) < 45.0, "{by_health:?}");
}
