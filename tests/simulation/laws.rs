//! What must hold of the players against any enemy.

use guardsmith::analysis::fairness::fairness;
use guardsmith::analysis::habits::{PURE, in_the_arena};
use guardsmith::model::{
    Combo, Dodge, Enemy, Fight, FollowUp, Habit, Heal, Hero, HeroAttack, Metric, Move, Param, Pause, Phase, Player,
    Spawn, Swing, Tuning, validate,
};
use guardsmith::sim::{Progress, Reply, Setup, Stats, Stride, measure, trace};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::seeded;
use crate::{assert_near, on_threads, parsed, schedule, set};

/// The share of wins by which a law may seem to be broken.
const SLACK: f64 = 0.05;
const RUNS: u32 = 1_000;

fn frames(count: u32) -> f64 {
    f64::from(count) / 60.0
}

prop_compose! {
    fn any_move()(
        damage in 8..45_u32, startup in 16..70_u32, recovery in 8..50_u32, kind in 0..10_u32, weight in 1..4_u32,
        follow_ups in prop_oneof![3 => Just(Vec::new()), 1 => vec((10..36_u32, 4..15_u32), 1..4)],
        knockback in select(vec![0.0, 0.0, 1.0, 1.5]),
    ) -> Move {
        let follow_up = |(after, damage): (u32, u32)| FollowUp { after: frames(after), damage: damage.into(), guard_damage: None };
        let swing = Swing {
            startup: frames(startup),
            recovery: frames(recovery),
            unblockable: kind < 2,
            parryable: kind != 2,
            parry_only: kind == 3,
            dodgeable: kind != 4,
            blind: if kind == 5 { frames(startup / 2) } else { 0.0 },
            follow_ups: follow_ups.into_iter().map(follow_up).collect(),
            ..Swing::new(damage.into())
        };
        Move { weight: weight.into(), knockback, cooldown: if kind == 0 { 5.0 } else { 0.0 }, ..Move::new("", swing) }
    }
}

prop_compose! {
    fn any_enemy()(
        mut moves in vec(any_move(), 2..5), health in 8..40_u32, pause in 15..70_u32, has_combo: bool, has_phase: bool,
        posture in proptest::option::of(60.0..200.0),
    ) -> Enemy {
        moves.iter_mut().zip(["A", "B", "C", "D"]).for_each(|(played, name)| played.name = name.into());
        let combo = Combo { name: "AB".into(), moves: vec!["A".into(), "B".into()], weight: 1.0 };
        Enemy {
            moves,
            combos: Vec::from_iter(has_combo.then_some(combo)),
            health: Some(f64::from(health * 10)),
            pause: Pause { min: frames(pause), max: frames(2 * pause) },
            phases: Vec::from_iter(has_phase.then_some(Phase { below: 0.5, speed: 1.15, pause: None })),
            posture,
            stagger_damage: if posture.is_some() { 0.1 } else { 0.0 },
            ..Enemy::new("Foe")
        }
    }
}

prop_compose! {
    /// One enemy or, now and then, a few weaker ones.
    fn any_fight(most_foes: usize)(
        mut enemy in any_enemy(), foes in select(vec![1, 1, 1, most_foes]), window in 5..13_u32, lower in 4..22_u32,
        stun in select(vec![0.0, 0.0, 0.6]), dodge in 8..16_u32, cost in select(vec![0.0, 0.0, 15.0]), rules in 0..3_u32,
    ) -> Tuning {
        enemy.health = enemy.health.map(|health| health / (foes * foes) as f64);
        let hero = Hero {
            light: Some(HeroAttack { posture: 3.0, ..HeroAttack::LIGHT }),
            heavy: Some(HeroAttack { damage: 24.0, cost, ..HeroAttack::HEAVY }),
            dodge: Some(Dodge { invulnerable: frames(dodge), cost, ..Dodge::default() }),
            heal: Some(Heal { count: 1, ..Heal::default() }),
            ..Hero::default()
        };
        let enemies = (0..foes).map(|index| Spawn { angle: 50.0 * index as f64, ..Spawn::new("Foe") }).collect();
        let fight = Fight { enemies, parry_stun: Some(stun), at_once: Some(2), ..Fight::new("Fight", 180.0) };
        let tuning = Tuning { hero, enemies: vec![enemy], fights: vec![fight], runs: RUNS, ..Tuning::default() };
        let parry_rules = [(Param::LowerAfterParry, frames(2)), (Param::MashPenalty, frames(3)), (Param::BlockStun, frames(10))];
        let tuning = set(&tuning, if rules == 0 { &parry_rules } else { &[] });
        set(&tuning, &[(Param::ParryWindow, frames(window)), (Param::LowerTime, frames(lower))])
    }
}

fn setup(tuning: &Tuning, habit: Habit) -> Setup {
    Setup { habit, counts_attempts: false, ..Setup::new(tuning, None) }
}

fn figures(tuning: &Tuning, player: Player, habit: Habit) -> Stats {
    measure(&schedule(tuning), &setup(tuning, habit), player, &Progress::default()).unwrap()
}

fn wins(tuning: &Tuning, player: Player, habit: Habit) -> f64 {
    figures(tuning, player, habit)[Metric::WinShare].mean
}

fn with_hero(tuning: &Tuning, change: impl FnOnce(&mut Hero)) -> Tuning {
    let mut changed = tuning.clone();
    change(&mut changed.hero);
    changed
}

fn more(tuning: &Tuning, key: Param, amount: f64) -> Tuning {
    set(tuning, &[(key, tuning.values.get(key) + amount)])
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn more_skill_a_kinder_value_or_one_more_option_never_wins_less(tuning in any_fight(3)) {
        validate(&tuning).unwrap();
        let [novice, own, expert] = [Player::Novice, Player::Average, Player::Expert].map(|it| wins(&tuning, it, Habit::Best));
        prop_assert!(novice <= own + SLACK && own <= expert + SLACK, "{novice} {own} {expert}");
        for (what, kinder) in [
            ("window", more(&tuning, Param::ParryWindow, frames(1))),
            ("reduction", more(&tuning, Param::GuardReduction, 0.1)),
            ("meter", more(&tuning, Param::GuardMeter, 15.0)),
            ("dodge", with_hero(&tuning, |hero| hero.dodge.as_mut().unwrap().invulnerable += frames(2))),
        ] {
            let kinder = wins(&kinder, Player::Average, Habit::Best);
            prop_assert!(own <= kinder + SLACK, "{what}: from {own} to {kinder}");
        }
        for (what, poorer) in [
            ("light", with_hero(&tuning, |hero| hero.light = None)),
            ("heavy", with_hero(&tuning, |hero| hero.heavy = None)),
            ("dodge", with_hero(&tuning, |hero| hero.dodge = None)),
            ("heal", with_hero(&tuning, |hero| hero.heal = None)),
        ] {
            let poorer = wins(&poorer, Player::Average, Habit::Best);
            prop_assert!(poorer <= own + SLACK, "{what}: from {poorer} without it to {own}");
        }
    }

    #[test]
    fn best_is_no_worse_than_any_one_habit(tuning in any_fight(3), player in select(vec![Player::Novice, Player::Average, Player::Expert])) {
        let best = wins(&tuning, player, Habit::Best);
        for habit in PURE {
            let pure = wins(&tuning, player, habit);
            prop_assert!(pure <= best + SLACK, "{habit:?} wins {pure}, and best {best}");
        }
    }

    #[test]
    fn a_wider_window_never_lowers_the_share_parried(tuning in any_fight(3)) {
        let [own, wider] = [0, 1].map(|by| figures(&more(&tuning, Param::ParryWindow, frames(by)), Player::Average, Habit::Parry)[Metric::ParryShare]);
        prop_assert!(own.mean <= wider.mean + 2.0 * own.error, "from {own:?} to {wider:?}");
    }

    #[test]
    fn against_one_enemy_the_arena_agrees_with_the_figures(tuning in any_fight(1)) {
        let tuning = Tuning { runs: 100, ..tuning };
        for habit in Habit::ALL {
            let arena = in_the_arena(&schedule(&tuning), &setup(&tuning, habit), &Progress::default()).unwrap().win_share;
            let standing = wins(&tuning, Player::Average, habit);
            prop_assert!((arena - standing).abs() <= 0.1, "{habit:?}: {arena} in the arena, and {standing}");
        }
    }

    #[test]
    fn a_fight_is_the_same_on_any_number_of_threads_and_stepped_or_skipped(tuning in any_fight(3)) {
        let tuning = Tuning { runs: 70, ..tuning };
        let [one, five] = [1, 5].map(|threads| on_threads(threads, || crate::measured(&tuning, Player::Average)));
        prop_assert_eq!(one, five);
        for player in tuning.players.players() {
            let [skipped, stepped] = [Stride::Skipping, Stride::Stepping]
                .map(|stride| trace(&schedule(&tuning), &Setup { stride, ..setup(&tuning, Habit::Dodge) }, player, 1));
            prop_assert_eq!((&skipped.edges, &skipped.deeds, &skipped.blows), (&stepped.edges, &stepped.deeds, &stepped.blows));
            Metric::ALL.into_iter().for_each(|metric| assert_near(skipped.totals[metric], stepped.totals[metric]));
        }
    }
}

fn boss(moves: &str, fight: &str) -> Tuning {
    parsed(&format!(
        r#"(version: 3, hero: (light: (), dodge: (invulnerable: "12f")), enemies: [(name: "Foe", health: 400, moves: [{moves}])],
            fights: [(name: "Fight", enemies: [(enemy: "Foe")], {fight})])"#
    ))
}

const MOVES: &str = r#"(name: "Cut", startup: "30f", damage: 30, weight: 4, dodgeable: false),
    (name: "Grab", startup: "50f", damage: 45, unblockable: true),
    (name: "Quake", startup: "50f", damage: 10, parryable: false, dodgeable: false),
    (name: "Roar", startup: "40f", damage: 2, unblockable: true, dodgeable: false)"#;

#[test]
fn each_move_gets_the_answer_that_works() {
    let tuning = boss(MOVES, r#"duration: "200s""#);
    let fare =
        fairness(&tuning, &tuning.fights[0], &setup(&tuning, Habit::Best), Player::Average, &Progress::default())
            .unwrap();
    let answer = |name| fare.moves.iter().find(|it| it.source.name == name).unwrap().answer;
    assert_eq!(["Cut", "Grab", "Quake", "Roar"].map(answer), [Reply::Parry, Reply::Dodge, Reply::Block, Reply::None]);
}

#[test]
fn how_hard_a_boss_is_does_not_depend_on_a_time_limit_that_nobody_reaches() {
    let [short, long] =
        [120, 900].map(|limit| figures(&boss(MOVES, &format!(r#"duration: "{limit}s""#)), Player::Novice, Habit::Best));
    assert!(short[Metric::DeathShare].mean > 0.1);
    for metric in [Metric::WinShare, Metric::DeathShare, Metric::FightTime] {
        assert_eq!(short[metric], long[metric]);
    }
}

#[test]
fn nobody_answers_a_move_that_is_over_before_they_could_see_it() {
    let tuning = boss(r#"(name: "Flick", startup: "8f", damage: 5)"#, r#"duration: "60s""#);
    for habit in [Habit::Best, Habit::Parry, Habit::Block, Habit::Dodge] {
        assert!(figures(&tuning, Player::Expert, habit)[Metric::DamageShare].mean > 0.99, "{habit:?}");
    }
}

#[test]
fn a_throw_costs_blows_in_the_figures_as_in_the_arena() {
    let [planted, thrown] = [0, 3].map(|metres| {
        let moves = format!(r#"(name: "Shove", damage: 1, unblockable: true, dodgeable: false, knockback: {metres})"#);
        Tuning { runs: 40, ..boss(&moves, r#"duration: "200s""#) }
    });
    let seconds = |tuning| figures(tuning, Player::Average, Habit::Light)[Metric::FightTime].mean;
    assert!(seconds(&thrown) > 1.2 * seconds(&planted));
    let arena = in_the_arena(&schedule(&thrown), &setup(&thrown, Habit::Light), &Progress::default()).unwrap();
    assert!((arena.seconds / seconds(&thrown) - 1.0).abs() < 0.1, "{arena:?} against {}", seconds(&thrown));
}
