//! Which lane of the timeline each attack lies in.

use std::collections::{HashMap, HashSet};

use crate::model::{Fight, Roster, Tuning};
use crate::sim::{Reply, Schedule, Source};

/// With more moves than this, only those that the run meets have a lane.
const MOST_IDLE_LANES: usize = 12;

#[derive(Clone, Default)]
pub struct Lanes {
    pub names: Vec<String>,
    /// By attack, its index in `names`.
    pub of_attack: Vec<usize>,
    /// By lane, where each is a move and the player has a plan for it.
    pub answers: Vec<Reply>,
}

impl Lanes {
    pub(super) fn by_attacker(script: &Fight) -> Self {
        let distinct: HashSet<&str> = script.attacks.iter().map(|attack| attack.attacker.as_str()).collect();
        let mut names = Vec::from_iter(distinct);
        // "Guard 2" comes before "Guard 10".
        names.sort_by_key(|&name| (name.trim_end_matches(|letter: char| letter.is_ascii_digit()), name.len(), name));
        let indices: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let of_attack = script.attacks.iter().map(|attack| indices[attack.attacker.as_str()]).collect();
        Self { names: names.into_iter().map(String::from).collect(), of_attack, answers: Vec::new() }
    }

    /// Enemies of one kind share their lanes. `run` is the encounter as it was met, and `replies` go by source.
    pub(super) fn by_move(tuning: &Tuning, encounter: &Fight, run: &Fight, replies: Option<Vec<Reply>>) -> Self {
        let roster = Roster::new(&tuning.enemies);
        let is_one_kind = encounter.enemies.iter().all(|spawn| spawn.enemy == encounter.enemies[0].enemy);
        let title = |attacker: &str, name: &str| {
            let kind = roster.enemy_of(attacker).filter(|_| !is_one_kind).map(|kind| tuning.enemies[kind].name.clone());
            Source { attacker: kind.unwrap_or_default(), name: name.into() }.title()
        };
        let met = Vec::from_iter(run.attacks.iter().map(|attack| title(&attack.attacker, attack.label())));
        let all = Vec::from_iter(Schedule::sources(tuning, encounter).iter().map(|it| title(&it.attacker, &it.name)));
        let [known, played] = [&all, &met].map(HashSet::<&String>::from_iter);
        let listed = if known.len() > MOST_IDLE_LANES { played } else { known };
        let (mut lanes, mut places) = (Self::default(), HashMap::new());
        for (source, name) in all.iter().enumerate().filter(|(_, name)| listed.contains(name)) {
            let place = *places.entry(name).or_insert(lanes.names.len());
            let reply = replies.as_ref().map(|replies| replies[source]);
            if place == lanes.names.len() {
                lanes.names.push(name.clone());
                lanes.answers.extend(reply);
            } else if reply.is_some_and(|reply| reply != lanes.answers[place]) {
                lanes.answers[place] = Reply::Mixed;
            }
        }
        Self { of_attack: met.iter().map(|name| places[name]).collect(), ..lanes }
    }
}
