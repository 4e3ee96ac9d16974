//! The rule checks: small fights on the real runtime, with expectations that follow the values.

mod bench;
mod extra;
mod timing;
mod twelve;

use crate::model::{Fight, Param, Player, Swing, Tuning, Values, limits};
use crate::sim::{Mistake, Schedule, Setup, Trace, trace};
use bench::{Bench, Observation};

type Trial = fn(&Bench) -> Observation;

/// When a check is run.
#[derive(Clone, Copy)]
enum Applies {
    Always,
    With(Param),
    /// When any move or attack is like this.
    WithSwing(fn(&Swing) -> bool),
}

/// A check's number is its place here, and files waive checks by number.
const CHECKS: [(&str, Trial, Applies); limits::RULE_CHECKS as usize] = {
    use Applies::*;
    [
        ("A block cuts a front hit", twelve::front_hit_is_cut, Always),
        ("A hit from behind gets through", twelve::hit_from_behind, Always),
        ("A parry is free", twelve::parry_is_free, Always),
        ("The parry window closes", twelve::window_closes, Always),
        ("A press on the hit's tick is late", twelve::press_on_the_hit, Always),
        ("An unpaid hit breaks the guard", twelve::unpaid_hit_breaks, Always),
        ("An exact meter still blocks", twelve::exact_meter_blocks, Always),
        ("A broken guard stops nothing", twelve::broken_guard_stops_nothing, Always),
        ("A break needs a new press", twelve::break_needs_a_new_press, Always),
        ("Letting go starts a wait", twelve::letting_go_waits, Always),
        ("The meter refills up to full", twelve::meter_refills, Always),
        ("Hits without damage do nothing", twelve::harmless_hits, Always),
        ("A parry costs or refunds meter", extra::parry_moves_the_meter, With(Param::ParryCost)),
        ("Raising the guard costs meter", extra::raising_costs, With(Param::RaiseCost)),
        ("Holding refills or drains", extra::holding_moves_the_meter, With(Param::RaisedRegen)),
        ("The meter waits to refill", extra::refill_waits, With(Param::RegenDelay)),
        ("The breaking hit is softened", extra::break_is_softened, With(Param::BreakReduction)),
        ("The meter pays guard damage", extra::meter_pays_guard_damage, WithSwing(Swing::has_guard_damage)),
        ("An unparryable hit is blocked", extra::unparryable_is_blocked, WithSwing(|it| !it.parryable)),
        ("The guard takes time to rise", timing::rising_takes_time, With(Param::RaiseTime)),
        ("A parry changes the wait", timing::parry_changes_the_wait, With(Param::LowerAfterParry)),
        ("Mashing shrinks the window", timing::mashing_shrinks_the_window, With(Param::MashPenalty)),
        ("A pause restores the window", timing::window_is_restored, With(Param::MashReset)),
        ("A block holds the guard up", timing::block_pins_the_guard, With(Param::BlockStun)),
        ("Only a parry stops some hits", extra::only_a_parry_stops_it, WithSwing(|it| it.parry_only)),
        ("A move has its own chip", extra::chip_gets_through, WithSwing(|it| it.chip.is_some())),
        ("A move has its own block stun", timing::move_has_its_own_stun, WithSwing(|it| it.block_stun.is_some())),
    ]
};

#[derive(Clone, Debug)]
pub struct RuleCheck {
    /// 1 to 12, or higher for an extra rule's.
    pub number: u8,
    pub name: &'static str,
    /// Whether the rule held, waived or not.
    pub held: bool,
    pub waived: bool,
    pub expected: String,
    pub actual: String,
    /// The value that makes it fail, and why.
    pub cause: Option<(Param, &'static str)>,
    /// What was run, for the `script` player; the first is the one to replay.
    pub fights: Vec<Fight>,
}

impl RuleCheck {
    pub fn passed(&self) -> bool {
        self.held || self.waived
    }

    /// Why it fails, when a value is to blame: "guardMeter is under the typical hit".
    pub fn blame(&self) -> Option<String> {
        self.cause.map(|(key, why)| format!("{} ({}) {why}", key.row().title, key.name()))
    }

    /// The expected and actual figures in one line.
    pub fn detail(&self) -> String {
        let waived = if self.waived { "waived; " } else { "" };
        let blame = self.blame().map(|blame| format!(". {blame}")).unwrap_or_default();
        format!("{waived}expected {}; got {}{blame}", self.expected, self.actual)
    }
}

pub fn rule_name(number: u8) -> &'static str {
    CHECKS[usize::from(number) - 1].0
}

/// Runs the twelve, and one for each extra rule that is on, with `setup`'s values and mistake.
pub fn rule_checks(tuning: &Tuning, setup: &Setup) -> Vec<RuleCheck> {
    rule_checks_of(tuning, setup, &|fight| play(fight, tuning.tick_rate, setup))
}

/// As [`rule_checks`], with the fights played by `game`, which may be a stand-in that gets a rule wrong.
pub fn rule_checks_of(tuning: &Tuning, setup: &Setup, game: &dyn Fn(&Fight) -> Trace) -> Vec<RuleCheck> {
    let bench = Bench::new(tuning, setup, game, true);
    let check = |(number, trial): (u8, Trial)| {
        let (seen, name) = (trial(&bench), rule_name(number));
        let (held, waived) = (seen.held(), tuning.skip_checks.contains(&number));
        let Observation { words, cause, mut fights, .. } = seen;
        for (part, fight) in fights.iter_mut().enumerate() {
            fight.name = format!("Check {number}: {name}{}", if part > 0 { ", continued" } else { "" });
        }
        let [expected, actual] = words.unwrap_or_default();
        RuleCheck { number, name, held, waived, expected, actual, cause, fights }
    };
    Checklist::new(tuning).trials(setup.values).map(check).collect()
}

/// The checks that hold with the tuning's values, and stop holding when the mistake is made.
pub fn checks_that_catch(tuning: &Tuning, mistake: Mistake) -> Vec<u8> {
    let [sound, faulty] = [None, Some(mistake)].map(|mistake| rule_checks(tuning, &Setup::new(tuning, mistake)));
    sound
        .iter()
        .zip(&faulty)
        .filter(|(sound, faulty)| sound.held && !faulty.held)
        .map(|(check, _)| check.number)
        .collect()
}

/// A tuning's checks, prepared once for many sets of values.
pub(super) struct Checklist<'a> {
    tuning: &'a Tuning,
    /// By check: false if no move or attack has its rule.
    may_apply: [bool; CHECKS.len()],
}

impl<'a> Checklist<'a> {
    pub fn new(tuning: &'a Tuning) -> Self {
        let may_apply = |applies| !matches!(applies, Applies::WithSwing(has_rule) if !tuning.swings().any(has_rule));
        Self { tuning, may_apply: CHECKS.map(|check| may_apply(check.2)) }
    }

    /// The numbers of those that do not pass. Nothing is put into words.
    pub fn failing(&self, setup: &Setup) -> Vec<u8> {
        let game = |fight: &Fight| play(fight, self.tuning.tick_rate, setup);
        let bench = Bench::new(self.tuning, setup, &game, false);
        let fails = |(number, trial): &(u8, Trial)| !self.tuning.skip_checks.contains(number) && !trial(&bench).held();
        self.trials(setup.values).filter(fails).map(|(number, _)| number).collect()
    }

    fn trials(&self, values: Values) -> impl Iterator<Item = (u8, Trial)> {
        let is_on = move |number: u8, applies| match applies {
            Applies::With(rule) => values.has(rule),
            _ => self.may_apply[usize::from(number) - 1],
        };
        (1..)
            .zip(CHECKS)
            .filter(move |(number, check)| is_on(*number, check.2))
            .map(|(number, check)| (number, check.1))
    }
}

fn play(fight: &Fight, rate: u32, setup: &Setup) -> Trace {
    trace(&Schedule::new(fight, rate, &Values::default()), setup, Player::Script, 0)
}
