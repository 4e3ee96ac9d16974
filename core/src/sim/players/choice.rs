//! Which tactic a player settles on. A habit gives one; `best` tries several in the fight itself.

use super::race::Race;
use super::rehearsal::{Rehearsal, Rehearsed};
use super::tactic::Sample;
use super::{Answer, Contender, Hand, Nerve, Offence, Plan, Tactic};
use crate::model::{Habit, Player};
use crate::sim::{Act, Cancelled, Progress, Schedule, Setup};

impl Contender {
    pub fn new(fight: &Schedule, setup: &Setup, player: Player, progress: &Progress) -> Result<Self, Cancelled> {
        let field = Self::field(fight, setup, player, |rehearsal| rehearsal.plans(progress))?;
        Race::new(field, fight, setup).run(fight, setup, progress)
    }

    /// One for each tactic that is worth trying.
    pub(in crate::sim) fn field(
        fight: &Schedule,
        setup: &Setup,
        player: Player,
        rehearse: impl FnOnce(Rehearsal) -> Result<Rehearsed, Cancelled>,
    ) -> Result<Vec<Self>, Cancelled> {
        let hand = Hand::new(fight, setup, player);
        let plain = |tactic| Ok(vec![Self::with_tactic(fight, setup, player, tactic)]);
        let aims = hand.is_timed() || matches!(player, Player::Blocker | Player::BreakDodger);
        let samples = if aims { Sample::of_each_source(fight) } else { Vec::new() };
        let of_habit = |habit| {
            let tactic = Tactic::of_habit(fight, &samples, habit, hand.window);
            if matches!(habit, Habit::Light | Habit::Heavy) {
                tactic
            } else {
                Offence::usual(fight, setup, player, tactic)
            }
        };
        match setup.habit {
            _ if !hand.is_timed() => return plain(of_habit(Habit::Block)),
            _ if Self::plays_as_logged(fight, setup, player) => {
                let is_bold = fight.testers.as_ref().is_some_and(|troupe| troupe.population.is_bold);
                let mut ways = ways_to_strike(fight, &of_habit(Habit::Parry));
                ways.truncate(if is_bold { usize::MAX } else { 1 });
                return Ok(ways.into_iter().map(|it| Self::with_tactic(fight, setup, player, it)).collect());
            }
            Habit::Best => {}
            habit => return plain(of_habit(habit)),
        }
        let planned = rehearse(Rehearsal { fight, setup, player, samples: &samples })?.map(|plans: Vec<Plan>| {
            // A plan that only parries is then equal to that habit, and can share its runs.
            let improvises = plans.iter().any(|&plan| plan != Plan::always(Answer::Parry));
            Offence::usual(fight, setup, player, Tactic { plans, improvises, ..of_habit(Habit::Parry) })
        });
        let pure = [Habit::Parry, Habit::Block].into_iter().chain(fight.kit.timing(Act::Dodge).map(|_| Habit::Dodge));
        let mut tactics: Vec<Tactic> = Vec::new();
        for defence in planned.into_iter().chain(pure.map(of_habit)) {
            tactics.extend(ways_to_strike(fight, &defence));
        }
        tactics.extend([Habit::Light, Habit::Heavy].map(of_habit).into_iter().filter(|it| it.blow.is_some()));
        let mut contenders: Vec<Self> = Vec::new();
        for tactic in tactics {
            if contenders.iter().all(|earlier| !acts_alike(&earlier.tactic, &tactic)) {
                contenders.push(Self::with_tactic(fight, setup, player, tactic));
            }
        }
        Ok(contenders)
    }
}

/// The defence's own way first, and then with each other blow and nerve that could differ from it.
fn ways_to_strike(fight: &Schedule, defence: &Tactic) -> Vec<Tactic> {
    let mut ways = vec![defence.clone()];
    // Against one foe, its opening is everybody's.
    let nerves = [Nerve::Careful, Nerve::Eager, Nerve::Bold]
        .into_iter()
        .filter(|&it| it != Nerve::Eager || fight.entries.len() > 1);
    for nerve in nerves.filter(|_| defence.blow.is_some()) {
        ways.extend(fight.kit.blows().map(|blow| Tactic { blow: Some(blow), nerve, ..defence.clone() }));
    }
    ways
}

fn acts_alike(one: &Tactic, other: &Tactic) -> bool {
    let dodges = one.plans.iter().any(|plan| plan.first == Answer::Dodge);
    let answers = |plan: &Plan| (plan.first, plan.rest, plan.is_odd());
    (one.blow, one.nerve, one.heals) == (other.blow, other.nerve, other.heals)
        && (!dodges || one.improvises == other.improvises)
        && one.plans.iter().map(answers).eq(other.plans.iter().map(answers))
}
