//! Everything but the values that differs between a baseline and a tuning, in words.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::hash::Hash;

use super::Baseline;
use super::facts::{self, Clock, Fact};
use crate::model::{Attack, Enemy, Fight, Hero, Numbers, SwingKey, Tuning};
use crate::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Hero,
    Enemy,
    Move,
    Combo,
    Fight,
    Attack,
    Variant,
    Goal,
    Players,
    Settings,
}

impl Topic {
    /// As the JSON spells it, and as a noun.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Enemy => "enemy",
            Self::Move => "move",
            Self::Combo => "combo",
            Self::Fight => "fight",
            Self::Attack => "attack",
            Self::Variant => "variant",
            Self::Goal => "goal",
            Self::Players => "players",
            Self::Settings => "settings",
        }
    }

    pub fn title(self) -> String {
        self.name()[..1].to_uppercase() + &self.name()[1..]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub topic: Topic,
    /// `Knight: Grab`. Empty for the players and the settings.
    pub subject: String,
    /// `damage 60 → 20`, `added` or `removed`.
    pub change: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.subject.as_str() {
            "" => write!(out, "{}: {}", self.topic.title(), self.change),
            subject => write!(out, "{} \"{subject}\": {}", self.topic.title(), self.change),
        }
    }
}

impl Baseline {
    /// What [`Self::changes`] leaves out, from the baseline to `tuning`.
    pub fn differences(&self, tuning: &Tuning) -> Vec<Difference> {
        let clock = Clock((self.tick_rate == tuning.tick_rate).then_some(tuning.tick_rate));
        let (before, mut list) = (&*self.rest, List { clock, found: Vec::new() });
        // A preset holds none of the rest, which is not to say that all of it was added or removed.
        if is_bare(before) != is_bare(tuning) {
            let [before, after] =
                [before, tuning].map(|it| Tuning { typical_hit: it.typical_hit, ..Tuning::default() });
            list.changed(Topic::Settings, "", facts::settings(&before), facts::settings(&after));
            return list.found;
        }
        list.hero(&before.hero, &tuning.hero);
        for (one, other) in list.named(Topic::Enemy, "", [&before.enemies, &tuning.enemies], |it| &it.name) {
            list.enemy(one, other);
        }
        for (one, other) in list.named(Topic::Fight, "", [&before.fights, &tuning.fights], |it| &it.name) {
            list.fight(one, other);
        }
        for (one, other) in list.named(Topic::Variant, "", [&before.variants, &tuning.variants], |it| &it.name) {
            list.changed(Topic::Variant, &other.name, clock.variant(one), clock.variant(other));
        }
        for (one, other) in list.named(Topic::Goal, "", [&before.goals, &tuning.goals], |it| &it.name) {
            list.changed(Topic::Goal, &other.name, facts::goal(one), facts::goal(other));
        }
        // Where two variants set one value, the later wins.
        list.order(Topic::Settings, "", "variants", [&before.variants, &tuning.variants], |it| &it.name);
        list.changed(Topic::Players, "", facts::players(&before.players), facts::players(&tuning.players));
        list.changed(Topic::Settings, "", facts::settings(before), facts::settings(tuning));
        list.found
    }
}

fn is_bare(tuning: &Tuning) -> bool {
    tuning.fights.is_empty() && tuning.enemies.is_empty() && tuning.variants.is_empty() && tuning.hero.only_guards()
}

struct List {
    clock: Clock,
    found: Vec<Difference>,
}

impl List {
    fn push(&mut self, topic: Topic, subject: impl Into<String>, change: impl Into<String>) {
        self.found.push(Difference { topic, subject: subject.into(), change: change.into() });
    }

    fn changed(&mut self, topic: Topic, subject: &str, before: Vec<Fact>, after: Vec<Fact>) {
        let differing = before.into_iter().zip(after).filter(|(one, other)| one.amount != other.amount);
        let words = Vec::from_iter(differing.map(|(one, other)| match other.is_shown {
            true => format!("{} {} → {}", other.label, one.amount, other.amount),
            false => format!("other {}", other.label),
        }));
        if !words.is_empty() {
            self.push(topic, subject, words.join("; "));
        }
    }

    /// Lists what only one side has, and returns the namesakes that are not equal.
    fn named<'a, T: PartialEq>(
        &mut self,
        topic: Topic,
        owner: &str,
        [before, after]: [&'a Vec<T>; 2],
        name: fn(&T) -> &String,
    ) -> Vec<(&'a T, &'a T)> {
        if before == after {
            return Vec::new();
        }
        let (mut before, mut after) = (Vec::from_iter(before), Vec::from_iter(after));
        let pairs = take_pairs(&mut before, &mut after, name);
        for (items, change) in [(before, "removed"), (after, "added")] {
            items.into_iter().for_each(|item| self.push(topic, format!("{owner}{}", name(item)), change));
        }
        pairs.into_iter().filter(|(one, other)| one != other).collect()
    }

    fn order<T>(&mut self, topic: Topic, subject: &str, things: &str, sides: [&Vec<T>; 2], name: fn(&T) -> &String) {
        let [mut before, mut after] = sides.map(|items| Vec::from_iter(items.iter().map(name)));
        if before != after {
            before.sort();
            after.sort();
            if before == after {
                self.push(topic, subject, format!("{things} in another order"));
            }
        }
    }

    /// A part that either side may lack.
    fn optional(&mut self, topic: Topic, subject: &str, sides: [Option<Vec<Fact>>; 2]) {
        match sides {
            [Some(before), Some(after)] => self.changed(topic, subject, before, after),
            [Some(_), None] => self.push(topic, subject, "removed"),
            [None, Some(_)] => self.push(topic, subject, "added"),
            [None, None] => {}
        }
    }

    fn action(&mut self, name: &str, sides: [Option<impl Numbers>; 2]) {
        self.optional(Topic::Hero, name, sides.map(|side| side.map(|action| self.clock.numbers(&action))));
    }

    fn hero(&mut self, before: &Hero, after: &Hero) {
        self.changed(Topic::Hero, "", self.clock.numbers(before), self.clock.numbers(after));
        self.action("light attack", [before.light, after.light]);
        self.action("heavy attack", [before.heavy, after.heavy]);
        self.action("dodge", [before.dodge, after.dodge]);
        self.action("heal", [before.heal, after.heal]);
    }

    fn enemy(&mut self, before: &Enemy, after: &Enemy) {
        let (clock, owner) = (self.clock, format!("{}: ", after.name));
        self.changed(Topic::Enemy, &after.name, clock.enemy(before), clock.enemy(after));
        for index in 0..before.phases.len().max(after.phases.len()) {
            let sides = [before, after].map(|enemy| enemy.phases.get(index).map(|phase| clock.phase(phase)));
            self.optional(Topic::Enemy, &format!("{owner}phase {}", index + 2), sides);
        }
        // Their order decides which of them a draw picks.
        self.order(Topic::Enemy, &after.name, "moves", [&before.moves, &after.moves], |it| &it.name);
        self.order(Topic::Enemy, &after.name, "combos", [&before.combos, &after.combos], |it| &it.name);
        for (one, other) in self.named(Topic::Move, &owner, [&before.moves, &after.moves], |it| &it.name) {
            self.changed(Topic::Move, &(owner.clone() + &other.name), clock.of_move(one), clock.of_move(other));
        }
        for (one, other) in self.named(Topic::Combo, &owner, [&before.combos, &after.combos], |it| &it.name) {
            self.changed(Topic::Combo, &(owner.clone() + &other.name), clock.combo(one), clock.combo(other));
        }
    }

    fn fight(&mut self, before: &Fight, after: &Fight) {
        let clock = self.clock;
        self.changed(Topic::Fight, &after.name, clock.fight(before), clock.fight(after));
        let subject = |it: &Attack| format!("{} at {} in {}", it.credited(), Unit::Seconds.show(it.at), after.name);
        let (mut removed, mut added) = (Vec::from_iter(&before.attacks), Vec::from_iter(&after.attacks));
        let mut pairs = take_pairs(&mut removed, &mut added, |it| (&it.attacker, it.label(), it.at.to_bits()));
        pairs.extend(take_pairs(&mut removed, &mut added, |it| (&it.attacker, it.label())));
        for (one, other) in pairs.into_iter().filter(|(one, other)| one != other) {
            let earlier = apart_from_its_move(one, other);
            self.changed(Topic::Attack, &subject(other), clock.attack(&earlier), clock.attack(other));
        }
        for (attacks, change) in [(removed, "removed"), (added, "added")] {
            attacks.into_iter().for_each(|attack| self.push(Topic::Attack, subject(attack), change));
        }
    }
}

/// `before` with `after`'s numbers wherever both follow one move, whose change is listed once, under the move.
fn apart_from_its_move(before: &Attack, after: &Attack) -> Attack {
    let mut attack = before.clone();
    if let (Some(one), Some(other)) = (&before.link, &after.link) {
        let follows = |key: &SwingKey| one.name == other.name && !one.own.contains(key) && !other.own.contains(key);
        SwingKey::ALL.into_iter().filter(follows).for_each(|key| attack.swing.copy(key, &after.swing));
    }
    attack
}

/// Takes the items that have a partner with the same key out of both lists, pairing them in order.
fn take_pairs<'a, T, K: Hash + Eq>(
    before: &mut Vec<&'a T>,
    after: &mut Vec<&'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<(&'a T, &'a T)> {
    let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
    before.iter().enumerate().for_each(|(index, item)| waiting.entry(key(item)).or_default().push_back(index));
    let (mut unpaired, mut pairs) = (Vec::from_iter(before.drain(..).map(Some)), Vec::new());
    after.retain(|&item| {
        let partner = waiting.get_mut(&key(item)).and_then(|indices| unpaired[indices.pop_front()?].take());
        pairs.extend(partner.map(|partner| (partner, item)));
        partner.is_none()
    });
    before.extend(unpaired.into_iter().flatten());
    pairs
}
