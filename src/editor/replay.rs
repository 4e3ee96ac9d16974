//! The one run on the timeline, and the checks: what is worked out on the same frame as an edit.

use std::collections::HashMap;
use std::sync::Arc;

use super::sides::{Sides, Stagings};
use super::{Focus, Lanes, Subject, Take};
use crate::analysis::habits::open_habits;
use crate::analysis::{Baseline, GoalResult, RuleCheck, changed_hits, rule_checks};
use crate::model::{Fight, Habit, Player, Tuning};
use crate::presets;
use crate::sim::perfect::Best;
use crate::sim::{
    self, Cause, Contender, Estimate, HitOutcome, HitRecord, Mistake, Schedule, Setup, Tactic, Totals, Trace,
};

/// The same run under the baseline's values or, failing one, without the mistake that is on.
pub struct Ghost {
    pub name: String,
    pub trace: Trace,
    /// By attack, the outcome in the ghost where it differs.
    pub changed: HashMap<usize, HitOutcome>,
}

enum Source {
    Document(Arc<Tuning>, usize),
    Own(Fight),
}

pub struct Replay {
    source: Source,
    pub trace: Trace,
    pub ghost: Option<Ghost>,
    /// While a mistake is on: this run's totals without it.
    pub without_mistake: Option<Totals>,
    pub rules: Vec<RuleCheck>,
    /// By goal, for those of the `script` player alone.
    pub script_goals: HashMap<usize, GoalResult>,
    pub attackers: Lanes,
    /// In an encounter.
    pub moves: Option<Lanes>,
    /// Those that the player on show could keep to.
    pub habits: Vec<Habit>,
    /// By attack, the index of its first hit in the trace's; none past the fight's end.
    hit_of: Vec<Option<usize>>,
    /// While perfect play is on show.
    pub(super) to_search: Option<Stagings>,
    /// A drag keeps these, so that only the drag changes the picture.
    pub(super) tactics: Sides<Tactic>,
}

impl Replay {
    pub(super) fn new(
        tuning: &Arc<Tuning>,
        focus: &Focus,
        rival: Option<&Baseline>,
        run: u32,
        take: Option<&Take>,
        (perfect, kept): (Option<&Sides<Best>>, Option<&Sides<Tactic>>),
    ) -> Self {
        let one_run =
            |tuning: &Tuning| Setup { counts_attempts: false, habit: focus.habit, ..Setup::new(tuning, focus.mistake) };
        let setup = one_run(tuning);
        let rules = rule_checks(tuning, &setup);
        let (source, player) = match (take, focus.subject) {
            (Some(take), _) => (Source::Own(take.played.clone()), Player::Script),
            (None, Subject::Check(number)) => {
                (Source::Own(rules[usize::from(number) - 1].fights[0].clone()), Player::Script)
            }
            (None, Subject::Example(mistake)) => (Source::Own(example(mistake)), Player::Script),
            (None, Subject::Logged) => (Source::Own(Fight::new("No attempt", 1.0)), Player::Script),
            (None, Subject::Fight) if tuning.fights.is_empty() => {
                (Source::Own(Fight::new("No fight", 10.0)), Player::Script)
            }
            (None, Subject::Fight) => (Source::Document(tuning.clone(), focus.fight), focus.player),
        };
        let fight = source.fight();
        let schedule = Schedule::of(tuning, fight);
        let baseline = rival.map(|rival| {
            let earlier = rival.applied_to(tuning);
            let own = earlier.fights.get(focus.fight).filter(|_| take.is_none() && focus.subject == Subject::Fight);
            let schedule = match own {
                Some(own) => Schedule::of(&earlier, own),
                None => Schedule::new(fight, rival.tick_rate, &rival.values),
            };
            (schedule, one_run(&earlier))
        });
        let sound = focus.mistake.map(|_| (schedule.clone(), Setup { mistake: None, ..setup }));
        let stagings = Stagings { own: (schedule, setup), sound, baseline };
        let tactics = stagings.tactics(player, kept);
        let Sides { own: trace, sound, baseline } = stagings.play(player, &tactics, run, perfect);
        let to_search = (player == Player::Perfect).then(|| stagings.orders(run));
        let (schedule, has_plan) = (&stagings.own.0, fight.is_encounter() && setup.skill(player).is_some());
        let habits = Vec::from_iter([Habit::Best].into_iter().chain(open_habits(schedule)).filter(|_| has_plan));
        let met = fight.is_encounter().then(|| trace.script(fight, schedule).into_owned());
        let replies =
            has_plan.then(|| Contender::with_tactic(schedule, &setup, player, tactics.own.clone()).replies(schedule));
        let moves = met.as_ref().map(|met| Lanes::by_move(tuning, fight, met, replies));
        let source = met.map_or(source, Source::Own);
        let fight = source.fight();
        let without_mistake = sound.as_ref().map(|sound| sound.totals);
        let ghost =
            rival.map(|rival| rival.name.clone()).zip(baseline).or_else(|| Some(("the real rules".into(), sound?)));
        let ghost = ghost.map(|(name, ghost)| Ghost { name, changed: changed_hits(&ghost, &trace), trace: ghost });
        let mut hit_of = vec![None; fight.attacks.len()];
        trace.hits.iter().enumerate().rev().for_each(|(index, hit)| hit_of[hit.strike.attack] = Some(index));
        let attackers = Lanes::by_attacker(fight);
        let script_goals = script_goals(tuning, &setup);
        Self {
            source,
            trace,
            ghost,
            without_mistake,
            rules,
            script_goals,
            attackers,
            moves,
            habits,
            hit_of,
            to_search,
            tactics,
        }
    }

    /// Shows a run that was played elsewhere, and has one hit for each attack.
    pub(super) fn show(&mut self, script: Fight, trace: Trace, ghost: Option<(String, Trace)>) {
        self.ghost = ghost.map(|(name, ghost)| Ghost { name, changed: changed_hits(&ghost, &trace), trace: ghost });
        self.attackers = Lanes::by_attacker(&script);
        (self.hit_of, self.without_mistake) = ((0..trace.hits.len()).map(Some).collect(), None);
        (self.source, self.trace) = (Source::Own(script), trace);
    }

    pub fn fight(&self) -> &Fight {
        self.source.fight()
    }

    /// An encounter has a lane for each move, and a script for each attacker.
    pub fn lanes(&self) -> &Lanes {
        self.moves.as_ref().unwrap_or(&self.attackers)
    }

    pub fn hit_of(&self, attack: usize) -> Option<&HitRecord> {
        self.hit_of.get(attack).copied().flatten().map(|index| &self.trace.hits[index])
    }

    pub fn follow_ups_of(&self, attack: usize) -> impl Iterator<Item = &HitRecord> {
        let flurry = self.fight().attacks[attack].swing.flurry_ticks(self.trace.rate);
        let ticks = self
            .hit_of(attack)
            .map_or(0..0, |first| first.strike.tick..first.strike.tick.saturating_add(flurry).saturating_add(1));
        self.trace.hits_in(ticks).iter().filter(move |hit| hit.strike.attack == attack && hit.strike.part > 0)
    }

    pub fn cause(&self, hit: &HitRecord) -> Cause {
        sim::explain(&self.trace, hit)
    }

    /// "blocked with Standard", for a hit that goes another way in the ghost.
    pub fn change(&self, attack: usize) -> Option<String> {
        let ghost = self.ghost.as_ref()?;
        Some(format!("{} with {}", ghost.changed.get(&attack)?.name(), ghost.name))
    }
}

impl Source {
    fn fight(&self) -> &Fight {
        match self {
            Self::Document(tuning, index) => &tuning.fights[*index],
            Self::Own(fight) => fight,
        }
    }
}

fn example(mistake: Mistake) -> Fight {
    let fights = presets::standard().fights;
    fights
        .into_iter()
        .find(|fight| fight.name == presets::fight_showing(mistake))
        .expect("Standard has a fight for each mistake")
}

fn script_goals(tuning: &Tuning, setup: &Setup) -> HashMap<usize, GoalResult> {
    let mut runs: HashMap<usize, Totals> = HashMap::new();
    let scripted =
        tuning.goals.iter().enumerate().filter(|(_, goal)| goal.player == Player::Script && goal.against.is_none());
    let results = scripted.filter_map(|(index, goal)| {
        let fight = tuning.fight_index(&goal.fight).filter(|&fight| !tuning.fights[fight].is_encounter())?;
        let schedule = || Schedule::new(&tuning.fights[fight], tuning.tick_rate, &tuning.values);
        let totals = runs.entry(fight).or_insert_with(|| sim::run(&schedule(), setup, Player::Script, 0));
        let result = GoalResult::of(goal, |metric| Estimate { mean: totals[metric], ..Estimate::default() });
        Some((index, GoalResult { unjudged: goal.unjudged(tuning), ..result }))
    });
    results.collect()
}
