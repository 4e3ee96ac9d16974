//! Any number of the guard, the hero or an enemy, by a path such as `Warden/Cut/startup`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Combo, Dodge, Enemy, FollowUp, Heal, Hero, HeroAttack, Move, Numbers, Param, Pause, Phase, Problem, Row, Swing,
    Tuning, lookup,
};
use crate::units::names::{self, UnknownName};
use crate::units::wording::quoted;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Address {
    Value(Param),
    /// With the number's place among its part's rows.
    Number(Part, usize),
}

/// Something with rows. An enemy's name comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    Hero,
    Light,
    Heavy,
    Dodge,
    Heal,
    Enemy(String),
    Pause(String),
    /// By its index in the enemy's `phases`.
    Phase(String, usize),
    PhasePause(String, usize),
    /// A move's timings and first hit. It has the same path as the move.
    Swing(String, String),
    Move(String, String),
    FollowUp(String, String, usize),
    Combo(String, String),
}

/// [`Numbers`], for an owner of any type.
trait Owner {
    fn amount(&self, index: usize) -> Option<f64>;
    fn store(&mut self, index: usize, amount: Option<f64>);
}

impl<T: Numbers> Owner for T {
    fn amount(&self, index: usize) -> Option<f64> {
        (T::SLOTS[index].get)(self)
    }

    fn store(&mut self, index: usize, amount: Option<f64>) {
        (T::SLOTS[index].set)(self, amount);
    }
}

/// Finds a part, to read it or, with `mut`, to change it.
macro_rules! owner {
    ($tuning:ident, $part:ident, $iter:ident $(, $mut:tt)?) => {{
        macro_rules! named {
            ($list:expr, $name:ident) => { $list.$iter().find(|it| it.name == *$name)? };
        }
        Some(match $part {
            Part::Hero => &$($mut)? $tuning.hero,
            Part::Light => $tuning.hero.light.$iter().next()?,
            Part::Heavy => $tuning.hero.heavy.$iter().next()?,
            Part::Dodge => $tuning.hero.dodge.$iter().next()?,
            Part::Heal => $tuning.hero.heal.$iter().next()?,
            Part::Enemy(enemy) => named!($tuning.enemies, enemy),
            Part::Pause(enemy) => &$($mut)? named!($tuning.enemies, enemy).pause,
            Part::Phase(enemy, index) => named!($tuning.enemies, enemy).phases.$iter().nth(*index)?,
            Part::PhasePause(enemy, index) => {
                named!($tuning.enemies, enemy).phases.$iter().nth(*index)?.pause.$iter().next()?
            }
            Part::Swing(enemy, name) => &$($mut)? named!(named!($tuning.enemies, enemy).moves, name).swing,
            Part::Move(enemy, name) => named!(named!($tuning.enemies, enemy).moves, name),
            Part::FollowUp(enemy, name, index) => {
                named!(named!($tuning.enemies, enemy).moves, name).swing.follow_ups.$iter().nth(*index)?
            }
            Part::Combo(enemy, name) => named!(named!($tuning.enemies, enemy).combos, name),
        })
    }};
}

impl Part {
    const OF_HERO: [Self; 5] = [Self::Hero, Self::Light, Self::Heavy, Self::Dodge, Self::Heal];

    fn row(&self, index: usize) -> Option<&'static Row> {
        fn of<T: Numbers>(index: usize) -> Option<&'static Row> {
            T::SLOTS.get(index).map(|slot| &slot.row)
        }
        match self {
            Self::Hero => of::<Hero>(index),
            Self::Light | Self::Heavy => of::<HeroAttack>(index),
            Self::Dodge => of::<Dodge>(index),
            Self::Heal => of::<Heal>(index),
            Self::Enemy(_) => of::<Enemy>(index),
            Self::Pause(_) | Self::PhasePause(..) => of::<Pause>(index),
            Self::Phase(..) => of::<Phase>(index),
            Self::Swing(..) => of::<Swing>(index),
            Self::Move(..) => of::<Move>(index),
            Self::FollowUp(..) => of::<FollowUp>(index),
            Self::Combo(..) => of::<Combo>(index),
        }
    }

    /// One for each of its rows.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        (0..).take_while(|&index| self.row(index).is_some()).map(|index| Address::Number(self.clone(), index))
    }

    /// Its number of this key, as files spell it.
    pub fn address(&self, key: &str) -> Option<Address> {
        self.addresses().find(|address| address.row().key == key)
    }

    /// The name of the enemy that it belongs to.
    pub fn enemy(&self) -> Option<&str> {
        use Part::*;
        match self {
            Hero | Light | Heavy | Dodge | Heal => None,
            Enemy(name) | Pause(name) | Phase(name, _) | PhasePause(name, _) => Some(name),
            Swing(name, _) | Move(name, _) | FollowUp(name, ..) | Combo(name, _) => Some(name),
        }
    }

    /// The names of its enemy and its move or combo, to rename them.
    pub fn names_mut(&mut self) -> [Option<&mut String>; 2] {
        use Part::*;
        match self {
            Hero | Light | Heavy | Dodge | Heal => [None, None],
            Enemy(enemy) | Pause(enemy) | Phase(enemy, _) | PhasePause(enemy, _) => [Some(enemy), None],
            Swing(enemy, name) | Move(enemy, name) | FollowUp(enemy, name, _) | Combo(enemy, name) => {
                [Some(enemy), Some(name)]
            }
        }
    }

    /// In a designer's words: `Light attack`, `Warden: Cut`, `Warden, phase 2`.
    pub fn title(&self) -> String {
        match self {
            Self::Hero => "Hero".into(),
            Self::Light => "Light attack".into(),
            Self::Heavy => "Heavy attack".into(),
            Self::Dodge => "Dodge".into(),
            Self::Heal => "Heal".into(),
            Self::Enemy(enemy) | Self::Pause(enemy) => enemy.clone(),
            Self::Phase(enemy, index) | Self::PhasePause(enemy, index) => format!("{enemy}, phase {}", index + 2),
            Self::Swing(enemy, name) | Self::Move(enemy, name) | Self::Combo(enemy, name) => format!("{enemy}: {name}"),
            Self::FollowUp(enemy, name, index) => format!("{enemy}: {name}, hit {}", index + 2),
        }
    }

    fn of_move(enemy: &Enemy, played: &Move) -> impl Iterator<Item = Self> + use<> {
        let (enemy, name) = (enemy.name.clone(), played.name.clone());
        let own = [Self::Swing(enemy.clone(), name.clone()), Self::Move(enemy.clone(), name.clone())];
        let follow_up = move |index| Self::FollowUp(enemy.clone(), name.clone(), index);
        own.into_iter().chain((0..played.swing.follow_ups.len()).map(follow_up))
    }

    /// Only the moves whose names are `wanted` count.
    fn of_enemy(enemy: &Enemy, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Self> {
        let name = || enemy.name.clone();
        let phases = enemy.phases.iter().enumerate().flat_map(move |(index, phase)| {
            [Self::Phase(name(), index)].into_iter().chain(phase.pause.map(|_| Self::PhasePause(name(), index)))
        });
        let moves = enemy
            .moves
            .iter()
            .filter(move |played| wanted(&played.name))
            .flat_map(|played| Self::of_move(enemy, played));
        let combos = enemy.combos.iter().map(move |combo| Self::Combo(name(), combo.name.clone()));
        [Self::Enemy(name()), Self::Pause(name())].into_iter().chain(phases).chain(moves).chain(combos)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hero => f.write_str("hero"),
            Self::Light => f.write_str("hero/light"),
            Self::Heavy => f.write_str("hero/heavy"),
            Self::Dodge => f.write_str("hero/dodge"),
            Self::Heal => f.write_str("hero/heal"),
            Self::Enemy(enemy) => f.write_str(enemy),
            Self::Pause(enemy) => write!(f, "{enemy}/pause"),
            Self::Phase(enemy, index) => write!(f, "{enemy}/phases/{}", index + 2),
            Self::PhasePause(enemy, index) => write!(f, "{enemy}/phases/{}/pause", index + 2),
            Self::Swing(enemy, name) | Self::Move(enemy, name) => write!(f, "{enemy}/{name}"),
            Self::FollowUp(enemy, name, index) => write!(f, "{enemy}/{name}/followUps/{}", index + 1),
            Self::Combo(enemy, name) => write!(f, "{enemy}/combos/{name}"),
        }
    }
}

impl Address {
    pub fn row(&self) -> &'static Row {
        match self {
            Self::Value(param) => param.row(),
            Self::Number(part, index) => part.row(*index).expect("an address is made from its part's rows"),
        }
    }

    /// In a designer's words: `Parry window`, `Warden: Cut, wind-up`.
    pub fn title(&self) -> String {
        match self {
            Self::Value(param) => param.row().title.into(),
            Self::Number(part, _) => format!("{}, {}", part.title(), self.row().title.to_lowercase()),
        }
    }

    /// The number that a typed path means. Names may hold slashes, and be capitalised or joined in any way.
    pub fn parse(path: &str, tuning: &Tuning) -> Result<Self, Problem> {
        let Some((owner, key)) = path.rsplit_once('/').filter(|(owner, _)| !names::alike(owner, "guard")) else {
            let in_guard = || lookup::key(path.rsplit('/').next().unwrap_or(path)).map(Self::Value);
            // An enemy may be named Guard too.
            let of_enemy = path.rsplit_once('/').filter(|(owner, _)| tuning.parts_at(owner).is_ok());
            return in_guard()
                .or_else(|error| of_enemy.map_or(Err(Problem::new(error)), |it| Self::in_part(tuning, it)));
        };
        Self::in_part(tuning, (owner, key))
    }

    fn in_part(tuning: &Tuning, (owner, key): (&str, &str)) -> Result<Self, Problem> {
        let known = Vec::from_iter(tuning.parts_at(owner)?.iter().flat_map(Part::addresses));
        let mut found = known.iter().filter(|address| names::alike(address.row().key, key));
        match (found.next(), found.next()) {
            (Some(address), None) => Ok(address.clone()),
            (Some(one), Some(other)) => Err(ambiguous(&one.title(), &other.title())),
            (None, _) => Err(Problem::new(UnknownName::new("key", key, known.iter().map(|it| it.row().key)))),
        }
    }
}

fn ambiguous(one: &str, other: &str) -> Problem {
    Problem::new(format!("this could be {} or {}; rename one of them", quoted(one), quoted(other)))
}

impl From<Param> for Address {
    fn from(param: Param) -> Self {
        Self::Value(param)
    }
}

impl From<&Self> for Address {
    fn from(address: &Self) -> Self {
        address.clone()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(param) => f.write_str(param.name()),
            Self::Number(part, _) => write!(f, "{part}/{}", self.row().key),
        }
    }
}

impl Tuning {
    fn owner(&self, part: &Part) -> Option<&dyn Owner> {
        owner!(self, part, iter)
    }

    pub fn has_part(&self, part: &Part) -> bool {
        self.owner(part).is_some()
    }

    fn owner_mut(&mut self, part: &Part) -> Option<&mut dyn Owner> {
        owner!(self, part, iter_mut, mut)
    }

    /// The amount that the tuning states; `None` for a number that is not set, or whose part is gone.
    pub fn number(&self, address: &Address) -> Option<f64> {
        match address {
            Address::Value(param) => Some(self.values.get(*param)),
            Address::Number(part, index) => self.owner(part)?.amount(*index),
        }
    }

    /// Scripted attacks follow their move, and each end of a pause pushes the other along. It is not validated.
    pub fn set_number(&mut self, address: &Address, amount: f64) {
        self.store(address, Some(amount));
    }

    /// Leaves a number unset, where its row allows that.
    pub fn unset_number(&mut self, address: &Address) {
        self.store(address, None);
    }

    fn store(&mut self, address: &Address, amount: Option<f64>) {
        let (part, index) = match (address, amount) {
            (&Address::Value(param), Some(amount)) => return self.values = self.values.with(param, amount),
            (&Address::Value(param), None) => return self.values = self.values.without(param),
            (Address::Number(part, index), _) => (part, *index),
        };
        let Some(owner) = self.owner_mut(part) else { return };
        owner.store(index, amount);
        match part {
            Part::Pause(_) | Part::PhasePause(..) if owner.amount(0) > owner.amount(1) => {
                owner.store(1 - index, amount)
            }
            Part::Swing(..) | Part::FollowUp(..) => self.follow_moves(),
            _ => {}
        }
    }

    /// The hero's and the enemies'.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts_named(|_| true)
    }

    fn parts_named(&self, wanted: impl Fn(&str) -> bool + Copy) -> impl Iterator<Item = Part> {
        let hero = Part::OF_HERO.into_iter().filter(|part| self.has_part(part));
        let enemies = self.enemies.iter().filter(move |enemy| wanted(&enemy.name));
        hero.chain(enemies.flat_map(move |enemy| Part::of_enemy(enemy, wanted)))
    }

    /// Those whose path is `path`: exactly, or else spelt alike.
    fn parts_at(&self, path: &str) -> Result<Vec<Part>, Problem> {
        let mut found =
            Vec::from_iter(self.parts_named(|name| path.contains(name)).filter(|it| it.to_string() == path));
        if found.is_empty() {
            found.extend(self.parts().filter(|part| names::alike(&part.to_string(), path)));
        }
        if found.is_empty() { Err(self.no_part(path)) } else { Ok(found) }
    }

    fn no_part(&self, path: &str) -> Problem {
        if let Some(part) = Part::OF_HERO.into_iter().find(|part| names::alike(&part.to_string(), path)) {
            return Problem::new(format!("the hero has no {}", part.title().to_lowercase()));
        }
        let splits = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        for (owner, rest) in splits {
            if let Some(enemy) = self.enemies.iter().find(|enemy| names::alike(&enemy.name, owner)) {
                if !rest.contains('/') {
                    return Problem::new(UnknownName::new("move", rest, enemy.moves.iter().map(|it| it.name.as_str())));
                }
                let mut paths = Vec::from_iter(Part::of_enemy(enemy, |_| true).map(|part| part.to_string()));
                paths.dedup();
                return Problem::new(UnknownName::new("path", path, paths.iter().map(String::as_str)));
            } else if names::alike(owner, "hero") {
                return Problem::new(UnknownName::new("action", rest, ["light", "heavy", "dodge", "heal"]));
            }
        }
        let first = path.split('/').next().unwrap_or(path);
        Problem::new(UnknownName::new("enemy", first, self.enemies.iter().map(|enemy| enemy.name.as_str())))
    }

    /// What the solver may move when `path` is freed: `guard`, `hero`, an action, an enemy, a move, or one number.
    pub fn freed(&self, path: &str) -> Result<Vec<Address>, Problem> {
        // Only the exact name means an enemy that is named Guard.
        if names::alike(path, "guard") && (path == "guard" || self.enemy_index(path).is_none()) {
            return Ok(self.values.tunable().map(Address::Value).collect());
        }
        let parts = match (self.parts_at(path), Address::parse(path, self)) {
            (Ok(parts), _) => parts,
            (Err(_), Ok(address)) => return Ok(vec![address]),
            (Err(no_part), Err(no_number)) => {
                let is_near = |name| names::alike(name, "hero") || self.enemies.iter().any(|it| it.name == name);
                let means_part = path
                    .rsplit_once('/')
                    .is_none_or(|(owner, key)| is_near(owner) && names::nearest(key, Enemy::keys()).is_none());
                let means_value = names::nearest(path, Param::ALL.map(Param::name)).is_some();
                return Err(if means_part && !means_value { no_part } else { no_number });
            }
        };
        let is_within = |inner: &Part| {
            parts.iter().any(|outer| match (outer, inner) {
                (Part::Hero, _) => inner.enemy().is_none(),
                (Part::Enemy(enemy), _) => inner.enemy() == Some(enemy),
                (Part::Move(enemy, name), Part::FollowUp(owner, played, _)) => (enemy, name) == (owner, played),
                (Part::Phase(enemy, index), Part::PhasePause(owner, phase)) => (enemy, index) == (owner, phase),
                _ => outer == inner,
            })
        };
        let within = Vec::from_iter(self.parts().filter(is_within));
        let freed = within.iter().flat_map(Part::addresses).filter(|address| self.is_in_use(address));
        Some(Vec::from_iter(freed))
            .filter(|freed| !freed.is_empty())
            .ok_or_else(|| Problem::new(format!("{} has no timing, damage, health or posture to move", quoted(path))))
    }

    /// Freeing tunes what is there, and switches nothing on.
    fn is_in_use(&self, address: &Address) -> bool {
        let lacks_posture = |enemy: &str| self.enemies.iter().any(|it| it.name == enemy && it.posture.is_none());
        let is_idle = matches!(address, Address::Number(Part::Enemy(enemy), _)
            if address.row().key != "health" && lacks_posture(enemy));
        address.row().is_tuned && self.number(address).is_some_and(|amount| amount != 0.0) && !is_idle
    }
}
