//! How a tester who is drawn from a playtest plays: each hit gets one of the responses that they gave to it.
//!
//! Their reaction is in those responses already. It limits a press only where a move has become faster than they saw it.

use super::fighter::{Fighter, facing_for};
use super::{Hand, Offence, Tactic};
use crate::model::{Meetings, PlayedWith, Player, Response, Tester};
use crate::sim::{Act, Combat, Input, Luck, Observer, Schedule, Setup, Stage, Strike, Troupe};

/// With fewer seconds than this to spare after reacting, people press late.
const ROOM_TO_AIM: f64 = 0.1;

impl Troupe {
    /// A run stands for an attempt in the log, and a newcomer for a person.
    fn draw(&self, luck: Luck, is_newcomer: bool) -> usize {
        let weights = self.population.testers.iter().map(|tester| if is_newcomer { 1 } else { tester.weight });
        self.only.unwrap_or_else(|| weighted(weights.enumerate(), luck.of_rhythm().at(0).shares()[0]).unwrap_or(0))
    }
}

fn weighted<T>(mut items: impl Iterator<Item = (T, u32)> + Clone, share: f64) -> Option<T> {
    let mut left = share * items.clone().map(|(_, weight)| f64::from(weight)).sum::<f64>();
    items.find_map(|(item, weight)| {
        left -= f64::from(weight);
        (left < 0.0).then_some(item)
    })
}

/// What a contender needs to play as the testers did.
#[derive(Clone, Debug)]
pub(super) struct AsLogged {
    clumsiness: f64,
    /// Those who hold the guard strike as the turtle does, and are back behind it in time for a plain block.
    holding: Offence,
}

impl AsLogged {
    pub fn new(fight: &Schedule, setup: &Setup, hand: &Hand, tactic: &Tactic) -> Self {
        let tactic = Offence::usual(fight, setup, Player::Turtle, tactic.clone());
        Self { clumsiness: setup.clumsiness, holding: Offence::new(fight, setup, Player::Turtle, hand, &tactic) }
    }
}

/// A response, on this fight's ticks.
enum Intent {
    Guard(u32),
    Dodge(u32),
    Hold,
    Nothing,
}

/// One tester in one run.
struct Drawn<'a> {
    troupe: &'a Troupe,
    tester: &'a Tester,
    luck: Luck,
    /// What there is to aim at in this fight, and what there was in the playtest.
    now: PlayedWith,
    then: PlayedWith,
    reaction: f64,
    clumsiness: f64,
}

impl Drawn<'_> {
    /// From the playtest's ticks to this fight's.
    fn ticks(&self, logged: impl Into<f64>) -> f64 {
        logged.into() * f64::from(self.now.rate) / f64::from(self.then.rate)
    }

    fn middle(with: PlayedWith, of_dodge: bool) -> f64 {
        let (raise, window) = if of_dodge { (0, with.invulnerable) } else { (with.raise, with.window) };
        f64::from(raise) + f64::from(window + 1) / 2.0
    }

    fn was_rushed(&self, met: &Meetings) -> bool {
        let room = self.ticks(f64::from(met.wind_up.1) - Self::middle(self.then, false)) - self.reaction;
        met.part == 0 && room < ROOM_TO_AIM * f64::from(self.now.rate)
    }

    /// Their own meetings with this hit or, if they had none, with one of the hits most like it.
    fn meetings(&self, hit: &Strike, after_parry: bool, share: f64) -> Option<&Meetings> {
        let own = self
            .troupe
            .known
            .get(hit.source as usize)
            .and_then(|&played| self.tester.met(played?, hit.part, after_parry));
        own.filter(|met| met.unblockable == hit.unblockable).or_else(|| {
            let likeness = |met: &Meetings| {
                (
                    met.unblockable == hit.unblockable,
                    (met.part == 0) == (hit.part == 0),
                    met.after_parry == after_parry,
                    !self.was_rushed(met),
                )
            };
            let best = self.tester.meetings.iter().map(likeness).max()?;
            weighted(self.tester.meetings.iter().filter(|met| likeness(met) == best).map(|met| (met, met.hits)), share)
        })
    }

    /// `seen` is how often a newcomer has seen the move.
    fn intent(&self, hit: &Strike, after_parry: bool, seen: Option<u32>) -> Intent {
        let luck = self.luck.of_hit(hit.key);
        let ([pick, within_tick], [likeness, _]) = (luck.shares(), luck.at(0).shares());
        let Some(met) = self.meetings(hit, after_parry, likeness) else { return Intent::Nothing };
        let response = met.responses[(pick * met.responses.len() as f64) as usize];
        let was_dodge = matches!(response, Response::Dodge(_));
        let dodges = was_dodge || hit.unblockable && !met.unblockable;
        let Some(logged) = response.lead().map(f64::from) else {
            return if response == Response::Held { Intent::Hold } else { Intent::Nothing };
        };
        let (usual, learning) = (met.usual_lead(was_dodge).unwrap_or(logged), self.tester.learning);
        let unease = seen.map_or(1.0, |seen| learning.factor(seen) / learning.mean_factor(met.hits));
        let error = self.ticks(logged + within_tick - 0.5 - usual) * unease * self.clumsiness;
        let lead = self.aim(hit, met, usual, (was_dodge, dodges)) + error;

        let reaction = self.reaction.min(self.ticks(f64::from(met.wind_up.0) - logged));
        let lead = lead.min((i64::from(hit.tick) - hit.cue) as f64 - reaction).round();
        let tick = hit.tick.saturating_sub(lead as u32);
        match response {
            _ if lead < 1.0 => Intent::Nothing,
            _ if dodges => Intent::Dodge(tick),
            Response::Tap(_) if lead > f64::from(self.now.raise + self.now.window) => Intent::Nothing,
            _ => Intent::Guard(tick),
        }
    }

    /// Their usual lead, moved as what they aimed at has moved.
    fn aim(&self, hit: &Strike, met: &Meetings, usual: f64, (was_dodge, dodges): (bool, bool)) -> f64 {
        let middle = Self::middle(self.now, dodges);
        if dodges != was_dodge {
            return middle;
        } else if !dodges && !self.then.is_parry_attempt(usual) {
            return self.ticks(usual - f64::from(self.then.raise)) + f64::from(self.now.raise);
        }
        let aim = middle + self.ticks(usual - Self::middle(self.then, dodges));
        let more_warning = if self.was_rushed(met) { f64::from(hit.wind_up) - self.ticks(met.wind_up.1) } else { 0.0 };
        aim + more_warning.min(middle - aim).max(0.0)
    }
}

impl Fighter<'_> {
    pub fn play_as_tester(&mut self, combat: &mut Combat<impl Stage, impl Observer>, luck: Luck) {
        let (fight, hand) = (self.fight, &self.own.hand);
        let Some((troupe, own)) = fight.testers.as_ref().zip(self.own.as_logged.as_ref()) else { return };
        let place = match &mut self.memory {
            Some(memory) => *memory.tester.get_or_insert(troupe.draw(luck, true)),
            None => troupe.draw(luck, false),
        };
        let (raise, window, invulnerable) = (hand.window.raise, hand.window.parry, fight.kit.invulnerable());
        let drawn = Drawn {
            troupe,
            tester: &troupe.population.testers[place],
            luck,
            now: PlayedWith { rate: fight.rate, raise, window, invulnerable },
            then: troupe.population.played_with,
            reaction: hand.reaction().into(),
            clumsiness: own.clumsiness,
        };
        if !drawn.tester.taps.is_empty() {
            return self.mash(combat, &drawn);
        }
        let (holds, mut awaited) = (drawn.tester.holds(), None);
        while !combat.is_over() {
            let mut coming = combat.coming(fight).iter().copied();
            match coming.find(|hit| hit.harms() && !combat.is_cancelled(fight, hit)) {
                Some(hit) => {
                    let seen = self.memory.as_mut().map(|memory| memory.see(fight.kind_of(&hit), hit.attack));
                    let guard = combat.guard();
                    let just_parried = hit.part > 0 && guard.state().is_raised() && guard.parried_since_rise();
                    // As the guard stood when the hit before landed, however often there is news in between.
                    awaited.take_if(|&mut (key, _)| key != hit.key);
                    let (_, after_parry) = *awaited.get_or_insert((hit.key, just_parried));
                    self.carry_out(combat, &hit, drawn.intent(&hit, after_parry, seen));
                }
                None if holds && !combat.guard().release_owed() => {
                    if let Err(again) = own.holding.take_opening(fight, combat, None) {
                        combat.watch(fight, Input::button(true), again);
                    }
                }
                None => drop(self.bide(combat, None, if holds { combat.tick + 1 } else { u32::MAX })),
            }
        }
    }

    /// Plays until the hit has landed, or until there is news.
    fn carry_out(&self, combat: &mut Combat<impl Stage, impl Observer>, hit: &Strike, intent: Intent) {
        let (guard, window) = (combat.guard(), self.own.hand.window);
        let (is_raised, must_release) = (guard.state().is_raised(), guard.release_owed());
        let stays_up = |press: u32| {
            let (ready, opens) = (combat.ready_tick(), hit.tick.saturating_sub(window.raise + window.parry));
            is_raised && ready > press && (press < opens || ready + window.raise >= hit.tick)
        };
        let moment = match intent {
            Intent::Guard(press) if stays_up(press) => combat.tick,
            Intent::Guard(press) => press.max(combat.tick + u32::from(is_raised || must_release)),
            Intent::Hold => combat.tick + u32::from(must_release),
            Intent::Dodge(tick) if self.fight.kit.timing(Act::Dodge).is_some() => tick,
            Intent::Dodge(_) | Intent::Nothing => hit.tick + 1,
        };
        // A blow must be over in time for the press, however far ahead of the hit that comes.
        let due = Strike { tick: hit.tick.min(moment + window.raise + window.parry), ..*hit };
        let noticed = (hit.cue.max(0) as u32).saturating_add(self.own.hand.reaction());
        while combat.tick < moment {
            let is_noticed = combat.tick >= noticed;
            if self.bide(combat, is_noticed.then_some(&due), if is_noticed { moment } else { moment.min(noticed) }) {
                return;
            }
        }
        match intent {
            _ if combat.tick > hit.tick => {}
            Intent::Dodge(_) => self.dodge(combat, hit),
            _ => self.hold(combat, hit),
        }
    }

    /// Taps as they did, without looking, so that the rules decide what comes of it.
    fn mash(&self, combat: &mut Combat<impl Stage, impl Observer>, drawn: &Drawn) {
        let (fight, taps) = (self.fight, &drawn.tester.taps);
        let mut press = 0;
        for number in 1.. {
            let [pick, phase] = drawn.luck.of_rhythm().at(number).shares();
            let (down, up) = taps[(pick * taps.len() as f64) as usize];
            let [down, up] = [down, up].map(|length| (drawn.ticks(length).round() as u32).max(1));
            press += if number == 1 { (phase * f64::from(down + up)) as u32 } else { up };
            let next_hit = |combat: &Combat<_, _>| combat.coming(fight).iter().find(|hit| !hit.is_dropped).copied();
            while combat.tick < press && !combat.is_over() {
                let hit = next_hit(combat);
                self.bide(combat, hit.as_ref(), press);
            }
            if combat.is_over() {
                return;
            }
            // A tap that falls within a blow is lost. To put it off would time it by the enemy's moves.
            if combat.tick == press {
                let face = next_hit(combat).and_then(|hit| facing_for(fight, combat, hit.attacker as usize));
                combat.advance(fight, Input { guard: true, act: None, face }, press + down);
            }
            press += down;
        }
    }
}
