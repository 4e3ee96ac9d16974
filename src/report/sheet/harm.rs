//! What one fight does to the average player, move by move, and to perfect play.

use super::{name, sentence};
use crate::analysis::fairness::{MoveFigures, fairness, percent};
use crate::model::{Fight, Metric, Player, Roster, Swing, Tuning};
use crate::sim::{Cancelled, Progress, Schedule, Setup, order, perfect};
use crate::units::number::{points, rounded};

const MOST_MOVES: usize = 6;
/// Of an encounter.
const PERFECT_ORDERS: u32 = 4;
/// Shared between all of a sheet's searches, so that many hard fights take no longer than a few.
const PERFECT_STEPS: u64 = 2 * perfect::MOST_STEPS;

pub struct Harm {
    pub death_share: f64,
    pub damage_through: f64,
    pub sentence: String,
    /// Those that do harm, the worst first.
    pub moves: Vec<MoveRow>,
    pub more_moves: usize,
}

pub struct MoveRow {
    pub title: String,
    pub badge: Option<&'static str>,
    pub count: String,
    pub damage: String,
    /// The bar's length: its share of all damage through.
    pub percent: String,
    pub parried: String,
    pub kills: String,
}

/// The class of the mark that sets a swing apart, which is also its name.
pub fn badge(swing: &Swing) -> Option<&'static str> {
    if swing.unblockable { Some("unblockable") } else { (!swing.parryable).then_some("unparryable") }
}

impl Harm {
    pub fn new(tuning: &Tuning, fight: &Fight, setup: &Setup, progress: &Progress) -> Result<Self, Cancelled> {
        let (found, roster) =
            (fairness(tuning, fight, setup, Player::Average, progress)?, Roster::new(&tuning.enemies));
        let row = |it: &MoveFigures| {
            let (attacker, label) = (&it.source.attacker, &it.source.name);
            let scripted =
                fight.attacks.iter().filter(|attack| attack.attacker == *attacker && attack.label() == label);
            let played = roster.move_of(attacker, label).filter(|_| fight.is_encounter());
            let mut badges = scripted.map(|attack| &attack.swing).chain(played.map(|it| &it.swing)).map(badge);
            MoveRow {
                title: name(&it.title()),
                badge: badges.next().filter(|first| badges.all(|other| other == *first)).flatten(),
                count: rounded(it.count, 1),
                damage: Metric::DamageThrough.show(it.damage_through),
                percent: rounded(100.0 * it.damage_through / found.mean(Metric::DamageThrough), 0),
                parried: it.parry_share.map_or("cannot be".into(), percent),
                kills: if it.kills > 0.0 { percent(it.kills) + " of runs" } else { String::new() },
            }
        };
        let harmful = || found.moves.iter().filter(|it| it.damage_through > 0.0);
        Ok(Self {
            death_share: found.mean(Metric::DeathShare),
            damage_through: found.mean(Metric::DamageThrough),
            sentence: sentence(&crate::words::outcome(&found)),
            moves: harmful().take(MOST_MOVES).map(row).collect(),
            more_moves: harmful().skip(MOST_MOVES).count(),
        })
    }
}

/// The least damage that any presses allow, over the orders that were tried.
pub struct PerfectPlay {
    pub orders: u32,
    least: f64,
    pub most: f64,
    pub dies: bool,
    pub is_proven: bool,
}

impl PerfectPlay {
    /// `fights` is how many the sheet plays.
    pub fn new(orders: &Schedule, setup: &Setup, fights: usize, progress: &Progress) -> Result<Self, Cancelled> {
        let tried = if orders.is_encounter() { PERFECT_ORDERS } else { 1 };
        let steps = (PERFECT_STEPS / fights as u64 / u64::from(tried)).min(perfect::MOST_STEPS);
        let mut play = Self { orders: tried, least: f64::INFINITY, most: 0.0, dies: false, is_proven: true };
        for run in 0..tried {
            let best = perfect::best_within(&order(orders, setup, run), setup, steps, progress)?;
            (play.least, play.most) = (play.least.min(best.damage()), play.most.max(best.damage()));
            play.dies |= best.totals[Metric::DeathShare] > 0.0;
            play.is_proven &= best.is_proven;
        }
        Ok(play)
    }

    pub fn sentence(&self) -> String {
        let amount = match [self.least, self.most].map(points) {
            _ if self.most == 0.0 => "no".into(),
            [least, most] if least == most => most,
            [least, most] => format!("{least} to {most}"),
        };
        let (orders, end) = match self.orders {
            1 => (String::new(), ", and dies"),
            count => (format!(" in the first {count} orders"), ", and dies in at least one"),
        };
        let end = if self.dies { end } else { "" };
        match self.is_proven {
            true => format!("Perfect play takes {amount} damage{orders}{end}."),
            false => format!(
                "The best play that a limited search found takes {amount} damage{orders}{end}. Better may exist."
            ),
        }
    }
}
