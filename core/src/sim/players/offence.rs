//! When a player strikes and heals. It goes by what a person who knows the enemy could see, never by its draws.

use super::{Answer, Hand, Tactic};
use crate::model::Player;
use crate::sim::{Act, Combat, Entry, Foe, Input, Observer, Schedule, Setup, Stage, Strike, Timing};

/// A player wants free hands this many seconds before the guard has to begin to rise. It does not depend on the window,
/// or a wider one would cost blows.
const MARGIN: f64 = 0.15;
/// How often a player who is short of meter looks at it, in seconds.
const GLANCE: f64 = 0.1;

/// What a player takes for an opening. None strikes into a move that they have noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Nerve {
    /// No foe can land a hit before the blow is over.
    #[default]
    Careful,
    /// The foe that is struck cannot.
    Eager,
    /// Any moment.
    Bold,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Offence {
    blow: Option<(Act, Timing, f64)>,
    /// With the health from which it is worth using.
    heal: Option<(Timing, f64)>,
    /// The health above which a heal is worth the hit that it may cost.
    risks_heal_above: f64,
    nerve: Nerve,
    /// The ticks that the shortest action needs ahead of a hit; `None` for a player who has none.
    least_room: Option<u32>,
    /// Meter that is kept for the defence.
    reserve: f64,
    lead: u32,
    /// How long a move goes unnoticed; `None` for a player who does not watch for moves.
    reaction: Option<u32>,
    /// The least time for which a guard is down once it is let go.
    lowering: u32,
    glance: u32,
}

impl Offence {
    pub fn new(fight: &Schedule, setup: &Setup, player: Player, hand: &Hand, tactic: &Tactic) -> Self {
        let heal = fight.kit.timing(Act::Heal).zip(fight.kit.hero.heal).filter(|_| tactic.heals);
        if !fight.is_encounter() || tactic.blow.is_none() && heal.is_none() {
            return Self::default();
        }
        let moves = || {
            let of_entry = |entry: &'_ Entry| Vec::from_iter(entry.repertoire.paces[0].hits.iter().map(|it| weigh(it)));
            fight.entries.iter().flat_map(of_entry)
        };
        let heaviest = moves().map(|(damage, _)| damage).fold(0.0, f64::max);
        let dodge_cost = fight.kit.timing(Act::Dodge).map_or(0.0, |dodge| dodge.cost);
        let need = |(source, (_, guard_damage)): (usize, (f64, f64))| match tactic.plans.get(source).map(|it| it.first)
        {
            Some(Answer::Dodge) => dodge_cost,
            Some(Answer::None) => 0.0,
            _ => guard_damage,
        };
        let blow = tactic.blow.and_then(|act| Some((act, *fight.kit.timing(act)?, fight.kit.attack(act)?.reach)));
        let spare = setup.values.guard_meter - blow.map_or(0.0, |blow| blow.1.cost);
        let watches = !matches!(player, Player::Turtle | Player::Tapper);
        let lead = hand.window.raise + fight.ticks(MARGIN);
        Self {
            blow,
            heal: heal.map(|(timing, heal)| (*timing, fight.health - heal.amount.min(fight.health / 2.0))),
            risks_heal_above: if heal.is_some_and(|(_, heal)| heal.amount > heaviest) { heaviest } else { f64::MAX },
            nerve: tactic.nerve,
            least_room: blow.map(|it| it.1.ends).into_iter().chain(heal.map(|it| it.0.ends)).min().map(|it| it + lead),
            reserve: moves().enumerate().map(need).fold(0.0, f64::max).min(spare).max(0.0),
            lead,
            reaction: watches.then(|| hand.reaction()),
            lowering: if watches { 0 } else { fight.ticks(setup.values.lower_time) + 1 },
            glance: fight.ticks(GLANCE).max(1),
        }
    }

    /// `tactic` with the blow that does most in its time among those that fit the openings, struck as carefully as they allow.
    pub fn usual(fight: &Schedule, setup: &Setup, player: Player, tactic: Tactic) -> Tactic {
        let targets = || fight.entries.iter().filter(|entry| entry.repertoire.is_worth_striking());
        let is_crowd = fight.entries.len() > 1;
        let dodges = tactic.plans.iter().any(|plan| plan.usual == Answer::Dodge);
        let dodge = fight.kit.timing(Act::Dodge).filter(|_| dodges);
        let busy = 1 + dodge.map_or(0, |dodge| dodge.ends - dodge.recovers / 2);
        let lead = fight.ticks(setup.values.raise_time) + fight.ticks(MARGIN);
        let fastest = fight.entries.iter().map(|entry| entry.repertoire.paces[0].fastest).min().unwrap_or(0);
        // Whether a blow fits after at least half of each target's moves.
        let fits = |timing: &Timing, nerve: Nerve| {
            targets().all(|entry| {
                let (choices, has_shield) = (&entry.repertoire.paces[0].choices, entry.repertoire.enemy.build.shield);
                let vote = |choice: &crate::sim::Choice| {
                    let (last, begins) = (choice.last(), choice.last().last_lands.saturating_add(busy));
                    let others =
                        if is_crowd && nerve == Nerve::Careful { last.ends.saturating_add(fastest) } else { u32::MAX };
                    let is_safe = begins.saturating_add(timing.ends + lead) <= last.quiet_until.min(others);
                    let is_open = !has_shield || begins.saturating_add(timing.works) < last.ends;
                    if is_safe && is_open { choice.weight } else { -choice.weight }
                };
                choices.iter().map(vote).sum::<f64>() >= 0.0
            })
        };
        let pace = |act: Act| {
            let (Some(timing), Some(attack)) = (fight.kit.timing(act), fight.kit.attack(act)) else { return 0.0 };
            let refill =
                if timing.cost > 0.0 { timing.cost / setup.values.meter_regen * f64::from(fight.rate) } else { 0.0 };
            attack.damage / f64::from(timing.ends).max(refill)
        };
        let best = |nerve: Nerve| {
            let fitting = fight
                .kit
                .blows()
                .filter(|&act| nerve == Nerve::Bold || fight.kit.timing(act).is_some_and(|it| fits(it, nerve)));
            fitting.reduce(|best, next| if pace(next) > pace(best) { next } else { best }).map(|blow| (blow, nerve))
        };
        let nerves = [Nerve::Careful, Nerve::Eager, Nerve::Bold].into_iter().filter(|nerve| match nerve {
            Nerve::Careful => fight.at_once <= 1,
            Nerve::Eager => is_crowd,
            Nerve::Bold => true,
        });
        let strikes = targets().next().is_some() && !matches!(player, Player::Idle | Player::Script | Player::Perfect);
        match nerves.filter(|_| strikes).find_map(best) {
            Some((blow, nerve)) => Tactic { blow: Some(blow), nerve, ..tactic },
            None => Tactic { blow: None, nerve: Nerve::Careful, ..tactic },
        }
    }

    /// Whether any action begun on `tick` could be over in time for this hit.
    #[inline]
    pub fn has_room(&self, tick: u32, hit: &Strike) -> bool {
        self.least_room.is_some_and(|room| tick.saturating_add(room) <= due(hit))
    }

    /// Strikes or heals once if there is an opening, and plays that out. If not, gives the tick on which to look again,
    /// short of any news. `noticed` is the next hit that the player means to answer, once they know of it.
    #[inline]
    pub fn take_opening(
        &self,
        fight: &Schedule,
        combat: &mut Combat<impl Stage, impl Observer>,
        noticed: Option<&Strike>,
    ) -> Result<(), u32> {
        if !noticed.map_or(self.least_room.is_some(), |hit| self.has_room(combat.tick, hit)) {
            return Err(u32::MAX);
        }
        self.look_for_opening(fight, combat, noticed)
    }

    #[inline(never)]
    fn look_for_opening(
        &self,
        fight: &Schedule,
        combat: &mut Combat<impl Stage, impl Observer>,
        noticed: Option<&Strike>,
    ) -> Result<(), u32> {
        // A duel is the commonest fight, and is compiled without the loops.
        let (input, timing) = match &*combat.foes {
            only @ [_] => self.opening(fight, (combat, only), noticed)?,
            several => self.opening(fight, (combat, several), noticed)?,
        };
        let now = combat.tick;
        combat.advance(fight, input, now + timing.ends);
        Ok(())
    }

    #[inline(always)]
    fn opening(
        &self,
        fight: &Schedule,
        (combat, foes): (&Combat<impl Stage, impl Observer>, &[Foe]),
        noticed: Option<&Strike>,
    ) -> Result<(Input, &Timing), u32> {
        let (now, meter, health) = (combat.tick, combat.guard().meter(), combat.health());
        let (due, nerve) = (noticed.map_or(u32::MAX, due), self.nerve);
        let fits = |timing: &Timing, until: u32| now + timing.ends.max(self.lowering) + self.lead <= until;
        let blow = self.blow.as_ref().filter(|(_, timing, _)| fits(timing, due));
        let heal =
            self.heal.as_ref().filter(|(timing, below)| health <= *below && combat.hero.heals > 0 && fits(timing, due));
        if blow.is_none() && heal.is_none() {
            return Err(u32::MAX);
        }
        if !combat.hero.can_act(now) {
            return Err(combat.acting_tick(fight));
        }
        let takes_turns = fight.at_once == 1;
        // A move that began before this tick would have been noticed by now.
        let mut unseen_from = self.reaction.map(|reaction| now.saturating_sub(reaction));
        if takes_turns {
            unseen_from = Some(foes.iter().fold(unseen_from.unwrap_or(0), |from, foe| from.max(foe.recovered)));
        }
        let quiet_until = |index: usize, foe: &Foe| match noticed {
            Some(hit) if takes_turns || hit.attacker as usize == index => due,
            _ => unseen_from.map_or(0, |from| from.saturating_add(foe.fastest)).max(foe.quiet_until),
        };
        let all_quiet = |timing: &Timing| {
            foes.iter().enumerate().all(|(index, foe)| !foe.is_standing() || fits(timing, quiet_until(index, foe)))
        };
        if let Some((timing, _)) = heal {
            let risks_it = nerve != Nerve::Careful && health > self.risks_heal_above && self.reaction.is_some();
            if (risks_it || all_quiet(timing)) && meter >= timing.cost {
                return Ok((Input { act: Some(Act::Heal), ..Input::default() }, timing));
            }
        }
        let (act, timing, reach) = blow.filter(|it| nerve != Nerve::Careful || all_quiet(&it.1)).ok_or(u32::MAX)?;
        if now < combat.hero.back_from {
            return Err(combat.hero.back_from);
        }
        let is_open = |index: usize, foe: &Foe| {
            let meets_shield =
                || foe.shield.as_ref().is_some_and(|shield| !shield.down.contains(&(now + timing.works - 1)));
            match nerve {
                Nerve::Careful => !meets_shield(),
                Nerve::Eager => !meets_shield() && fits(timing, quiet_until(index, foe)),
                // Whoever does not watch for moves would otherwise never guard.
                Nerve::Bold => self.reaction.is_some() || now < foe.recovered.max(foe.stunned_until),
            }
        };
        let mut nearest = None;
        for (index, (foe, entry)) in foes.iter().zip(&fight.entries).enumerate() {
            if foe.is_standing() && entry.repertoire.is_worth_striking() && is_open(index, foe) {
                let rank = (combat.stage.gap(index, *reach), foe.health);
                if nearest.is_none_or(|(best, _)| rank < best) {
                    nearest = Some((rank, index));
                }
            }
        }
        let ((gap, _), target) = nearest.ok_or(u32::MAX)?;
        match () {
            () if gap > 0.0 => Err(now + 1),
            () if timing.cost > 0.0 && meter + guardsmith_runtime::TOLERANCE < timing.cost + self.reserve => {
                Err(now + self.glance)
            }
            () => {
                Ok((Input { guard: false, act: Some(*act), face: Some(combat.stage.bearing(fight, target)) }, timing))
            }
        }
    }
}

/// When the hands must be free for a hit. A blind wait is judged less well, so it is given more room.
#[inline]
fn due(hit: &Strike) -> u32 {
    hit.tick.saturating_sub(hit.blind / 4)
}

/// A move's whole damage, and the most that one of its hits asks of the meter.
fn weigh(hits: &[Strike]) -> (f64, f64) {
    hits.iter().fold((0.0, 0.0), |(damage, asked): (f64, f64), hit| (damage + hit.damage, asked.max(hit.guard_damage)))
}
