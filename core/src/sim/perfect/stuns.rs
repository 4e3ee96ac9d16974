//! Which of the coming hits a way's parries have cancelled. Ways that cancel the same ones share a number.

use std::collections::HashMap;
use std::rc::Rc;

use crate::sim::{Schedule, Strike};

/// Stands for a set of stunned attackers. The default is the empty one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stunned(pub u32);

/// An attacker, and the tick of the last hit that its stun cancels.
type Stun = (u32, u32);

pub(super) struct Stuns {
    /// By strike: the stun that parrying it gives, if that cancels anything.
    of_parry: Vec<Option<Stun>>,
    sets: Vec<Rc<[Stun]>>,
    numbers: HashMap<Rc<[Stun]>, Stunned>,
    /// Grows with the memory that the sets take.
    pub size: u64,
}

impl Stuns {
    pub fn new(schedule: &Schedule) -> Self {
        let mut ticks = vec![Vec::new(); schedule.attackers];
        schedule.strikes.iter().for_each(|strike| ticks[strike.attacker as usize].push(strike.tick));
        let stun = |strike: &Strike| {
            let (own, ends) = (&ticks[strike.attacker as usize], strike.tick.saturating_add(schedule.stun_ticks));
            let last = own[own.partition_point(|&tick| tick <= ends) - 1];
            (last > strike.tick).then_some((strike.attacker, last))
        };
        let none: Rc<[Stun]> = Rc::default();
        let numbers = HashMap::from([(none.clone(), Stunned::default())]);
        Self { of_parry: schedule.strikes.iter().map(stun).collect(), sets: vec![none], numbers, size: 0 }
    }

    pub fn cancels(&self, stunned: Stunned, strike: &Strike) -> bool {
        self.sets[stunned.0 as usize].binary_search_by_key(&strike.attacker, |stun| stun.0).is_ok()
    }

    /// Who is stunned once the hits of `tick` have landed, and those with the indices in `parried` were parried.
    pub fn after(&mut self, stunned: Stunned, tick: u32, parried: &[usize]) -> Stunned {
        let before = &self.sets[stunned.0 as usize];
        let mut added = parried.iter().filter_map(|&strike| self.of_parry[strike]).peekable();
        if added.peek().is_none() && before.iter().all(|stun| stun.1 > tick) {
            return stunned;
        }
        let mut set = Vec::from_iter(before.iter().copied().filter(|stun| stun.1 > tick).chain(added));
        set.sort_unstable();
        set.dedup();
        self.numbers.get(&set[..]).copied().unwrap_or_else(|| {
            let (set, number) = (Rc::<[Stun]>::from(set), Stunned(self.sets.len() as u32));
            self.size += 16 + set.len() as u64;
            self.sets.push(set.clone());
            self.numbers.insert(set, number);
            number
        })
    }
}
