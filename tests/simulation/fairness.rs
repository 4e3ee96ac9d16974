use guardsmith::analysis::fairness::{Fairness, enemy_figures, fairness, percent};
use guardsmith::analysis::robustness::{Doubt, hanging_goals, robustness};
use guardsmith::analysis::{Detail, Judge, Slider, sweep};
use guardsmith::model::{Enemy, Fight, FollowUp, Metric, Move, Param, Player, Spawn, Swing, Tuning};
use guardsmith::sim::{Cancelled, HitOutcome, Progress, Setup, Trial, trace};

use guardsmith::words::band::sureness;
use guardsmith::words::outcome;

use crate::arbitrary::released;
use crate::{assert_near, fight, goal, measured, on_threads, schedule, set, with_fight};

/// Measured players against one enemy, "Ogre", for 30 s.
pub fn against(moves: Vec<Move>) -> Tuning {
    let mut tuning = with_fight(Fight { name: "Fight".into(), ..Fight::against("Ogre") });
    tuning.enemies = vec![Enemy { moves, ..Enemy::new("Ogre") }];
    tuning
}

pub fn double(gap: f64) -> Swing {
    Swing { follow_ups: vec![FollowUp { after: gap, damage: 10.0, guard_damage: None }], ..Swing::new(10.0) }
}

fn ogre() -> Tuning {
    against(vec![
        Move::new("Double", double(0.2)),
        Move::new("Grab", Swing { unblockable: true, ..Swing::new(15.0) }),
        Move { weight: 0.0, ..Move::new("Unused", Swing::new(90.0)) },
    ])
}

fn harm(tuning: &Tuning, player: Player) -> Fairness {
    fairness(tuning, &tuning.fights[0], &Setup::new(tuning, None), player, &Progress::default()).unwrap()
}

#[test]
fn a_script_is_told_move_by_move() {
    let mut tuning = with_fight(fight(&[(60, 30.0), (120, 50.0), (180, 30.0), (240, 5.0)], &[(55, 61)]));
    for (attack, name) in tuning.fights[0].attacks.iter_mut().zip(["Cut", "Slam", "Cut", ""]) {
        attack.name = name.into();
    }
    tuning.fights[0].health = 80.0;
    let found = harm(&tuning, Player::Script);
    let rows =
        found.moves.iter().map(|it| (it.title(), it.count, it.damage_through, it.kills, it.parry_share, it.tick));
    let expected = [
        ("Slam".to_owned(), 1.0, 50.0, 0.0, Some(0.0), 120),
        ("Cut".to_owned(), 2.0, 30.0, 1.0, Some(0.5), 180),
        ("Attack".to_owned(), 1.0, 5.0, 0.0, Some(0.0), 240),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
    assert_eq!(outcome(&found), "The fight's own run dies. Cut does all of the killing.");
    assert_eq!(outcome(&harm(&tuning, Player::Perfect)), "Perfect play takes no damage.");
    tuning.fights[0].health = 100.0;
    let survived = "The fight's own run survives, and takes 85 damage. Slam does most of the damage (59% of it).";
    assert_eq!(outcome(&harm(&tuning, Player::Script)), survived);
    assert_eq!(outcome(&harm(&with_fight(fight(&[], &[])), Player::Average)), "No attack lands in this fight.");
    assert_eq!([0.0, 0.004, 0.41, 0.996, 1.0].map(percent), ["0%", "<1%", "41%", ">99%", "100%"]);
}

#[test]
fn enemies_of_one_kind_share_the_blame() {
    let mut tuning = against(vec![Move::new("Club", Swing::new(30.0))]);
    tuning.fights[0].enemies = vec![Spawn::new("Ogre"); 3];
    let found = harm(&tuning, Player::Idle);
    assert_eq!(outcome(&found), "A player who never guards dies in every run. Club does all of the killing.");
    assert_eq!((found.moves.len(), found.by_attacker.len()), (1, 3));
    assert_near(found.moves[0].count, found.by_attacker.iter().map(|it| it.count).sum());
}

#[test]
fn the_moves_add_up_to_the_player_table_and_each_names_a_run_that_shows_it() {
    let tuning = ogre();
    let (found, stats) = (harm(&tuning, Player::Average), measured(&tuning, Player::Average));
    assert_near(found.mean(Metric::DamageThrough), stats[Metric::DamageThrough].mean);
    assert_near(found.moves.iter().map(|it| it.kills).sum(), stats[Metric::DeathShare].mean);
    let [grab, double] = &found.moves[..] else { panic!("{found:?}") };
    assert_eq!((grab.title().as_str(), grab.parry_share), ("Ogre: Grab", None));
    assert_near(grab.damage_through, 15.0 * grab.count);
    assert!((0.4..0.5).contains(&double.parry_share.unwrap()), "only the first of its two hits can be parried");
    assert!((double.count / grab.count - 1.0).abs() < 0.15, "a follow-up is no second use");
    assert!(outcome(&found).contains("of runs. Grab does most of the killing ("), "{}", outcome(&found));
    for (figures, source) in [(grab, 1), (double, 0)] {
        let hits = trace(&schedule(&tuning), &Setup::new(&tuning, None), Player::Average, figures.run).hits;
        let blow = hits.iter().find(|hit| hit.health == 0.0).unwrap().strike;
        assert_eq!((blow.source, blow.tick), (source, figures.tick));
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads_and_can_be_cancelled() {
    let (tuning, progress) = (ogre(), Progress::default());
    assert_eq!(on_threads(1, || harm(&tuning, Player::Novice)), on_threads(5, || harm(&tuning, Player::Novice)));
    progress.cancel();
    assert_eq!(
        fairness(&tuning, &tuning.fights[0], &Setup::new(&tuning, None), Player::Novice, &progress),
        Err(Cancelled)
    );
}

#[test]
fn an_enemy_s_moves_count_all_of_its_kind_and_need_no_fight() {
    let mut tuning = ogre();
    let figures = |tuning: &Tuning| {
        enemy_figures(tuning, 0, 0, &Setup::new(tuning, None), Player::Average, &Progress::default()).unwrap()
    };
    let alone = figures(&tuning);
    assert_eq!((alone.fight, alone.moves[2].is_none()), (Some(0), true));
    assert_eq!(figures(&Tuning { fights: Vec::new(), ..tuning.clone() }).moves, alone.moves);
    tuning.fights[0].enemies.push(Spawn::new("Ogre"));
    let grabs = harm(&tuning, Player::Average).moves.into_iter().filter(|it| it.source.name == "Grab");
    assert_near(figures(&tuning).moves[1].as_ref().unwrap().count, grabs.map(|it| it.count).sum());
}

/// An average player parries at least 78% from a window of 7 ticks, and at most 94% up to 12. A quarter worse, the first
/// takes 9 ticks; a quarter better, the second allows 9.
fn bounded() -> Tuning {
    let attacks = Vec::from_iter((1..=20).map(|attack| (attack * 180, 10.0)));
    let goals = vec![
        goal("Holds", Player::Turtle, Metric::Parries, None, Some(0.0)),
        goal("Learnable", Player::Average, Metric::ParryShare, Some(0.78), None),
        goal("Not free", Player::Average, Metric::ParryShare, None, Some(0.94)),
    ];
    let mut tuning = Tuning { goals, ..with_fight(fight(&attacks, &[])) };
    tuning.fights[0].attacks.iter_mut().for_each(|attack| attack.swing.startup = 1.0);
    tuning
}

fn how_sure(tuning: &Tuning, ticks: f64) -> Option<String> {
    let (judge, progress) = (Judge::new(tuning, Setup::new(tuning, None)), Progress::default());
    let swept = sweep(&judge, &Slider::new(tuning, Param::ParryWindow), Detail::Edges, &|_| {}, &progress).unwrap();
    sureness(&robustness(tuning, None, &swept, &progress).unwrap(), &swept, Some(ticks / 60.0))
}

#[test]
fn a_range_narrows_to_what_passes_for_better_and_worse_players() {
    let mut tuning = bounded();
    let firm = "9 f still passes if players time and learn a quarter better or worse than assumed";
    assert_eq!(how_sure(&tuning, 9.0), Some(format!("{firm}.")));
    assert_eq!(how_sure(&tuning, 12.0), Some(format!("Only {firm}, so the current value hangs on that assumption.")));
    tuning.goals[2].max = Some(0.82);
    assert!(how_sure(&tuning, 9.0).unwrap().starts_with("None of it is sure to pass"));
    tuning.goals[2].max = Some(0.5);
    assert_eq!(how_sure(&tuning, 9.0), None);
    tuning.goals.truncate(1);
    assert!(how_sure(&tuning, 9.0).unwrap().starts_with("This does not rest on"));
}

#[test]
fn a_verdict_that_turns_with_the_players_is_named() {
    let hanging = |ticks: f64| {
        let tuning = set(&bounded(), &[(Param::ParryWindow, ticks / 60.0)]);
        let found = hanging_goals(&tuning, None, &Progress::default()).unwrap();
        Vec::from_iter(found.into_iter().map(|it| (it.goal, it.passes, it.turns_if)))
    };
    assert_eq!(hanging(9.0), []);
    assert_eq!(hanging(7.0), [(1, true, vec![Doubt::Worse])]);
    assert_eq!(hanging(12.0), [(2, true, vec![Doubt::Better])]);
    assert_eq!(hanging(6.0), [(1, false, vec![Doubt::Better])]);
}

#[test]
fn a_tappers_figures_on_a_script_are_those_of_playing_every_run() {
    let (tuning, progress) = (released("standard"), Progress::default());
    let (script, setup) = (schedule(&tuning), Setup::new(&tuning, None));
    let trial = Trial::new(&script, &setup, Player::Tapper, &progress).unwrap();
    let figures = trial.figures(0).unwrap();
    let hits = Vec::from_iter((0..tuning.runs).flat_map(|run| trial.hits(run).unwrap()));
    let through = hits.iter().map(|hit| hit.through).sum::<f64>() / f64::from(tuning.runs);
    assert!((figures.stats[Metric::DamageThrough].mean - through).abs() < 1e-9);
    for (sum, source) in figures.moves.iter().zip(0..) {
        let own = || hits.iter().filter(|hit| hit.strike.source == source);
        let parries = own().filter(|hit| hit.outcome == HitOutcome::Parried).count();
        assert_eq!((sum.uses as usize, sum.parries as usize), (own().count(), parries));
        assert!((sum.through - own().map(|hit| hit.through).sum::<f64>()).abs() < 1e-6);
    }
}
