//! How players fare in the fight on show.

use serde::{Deserialize, Serialize};

use super::Editor;
use super::question::{Answer, Asked, Question};
use crate::analysis::fairness::{Fairness, with_learning};
use crate::analysis::habits::by_habit;
use crate::analysis::overview::Grade;
use crate::model::{Habit, Player};
use crate::sim::{Cancelled, Progress, Schedule, Setup, Stats};

/// How many attempts a learning curve follows.
const CURVE: u32 = 30;
const PERFECT_RUNS: u32 = 4;

#[derive(PartialEq, Serialize, Deserialize)]
struct Fare {
    fight: usize,
    player: Player,
    attempts: u32,
}

impl Question for Fare {
    type Answer = Fairness;

    fn topic(&self) -> &str {
        self.player.name()
    }

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Fairness, Cancelled> {
        let (tuning, setup) = (asked.tuning, asked.setup());
        let runs = if self.player == Player::Perfect { setup.runs.min(PERFECT_RUNS) } else { setup.runs };
        with_learning(
            tuning,
            &tuning.fights[self.fight],
            &Setup { runs, ..setup },
            (self.player, self.attempts),
            progress,
        )
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Habits {
    fight: usize,
    player: Player,
}

impl Question for Habits {
    type Answer = Vec<(Habit, Stats)>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let fight = Schedule::of(asked.tuning, &asked.tuning.fights[self.fight]);
        by_habit(&fight, &Setup { counts_attempts: false, ..asked.setup() }, (self.player, None), progress)
    }
}

/// Each of these needs the tuning to have a fight.
impl Editor {
    /// Whom the first screen speaks of: the testers, once a goal of this fight does.
    pub fn leading_player(&self) -> Player {
        let fight = &self.shown.fights[self.focus.fight].name;
        let named = self.shown.goals.iter().any(|goal| goal.player == Player::Testers && goal.fight == *fight);
        if named { Player::Testers } else { Player::Average }
    }

    pub fn fare(&self, player: Player, with_curve: bool) -> Answer<Fairness> {
        self.answer(Fare { fight: self.focus.fight, player, attempts: if with_curve { CURVE } else { 0 } })
    }

    /// Attempts are not counted.
    pub fn habits(&self, player: Player) -> Answer<Vec<(Habit, Stats)>> {
        self.answer(Habits { fight: self.focus.fight, player })
    }

    /// Once each of the fight's goals has a result, and whether those are for the present inputs.
    pub fn grade(&self) -> Option<(Grade, bool)> {
        let (fight, mut is_fresh) = (&self.shown.fights[self.focus.fight].name, true);
        let own = self.shown.goals.iter().enumerate().filter(|(_, goal)| goal.fight == *fight);
        let results = own.map(|(index, goal)| {
            let (result, fresh) = self.goal_result(index)?;
            is_fresh &= fresh;
            Some((goal, result))
        });
        let results: Vec<_> = results.collect::<Option<_>>()?;
        Some((Grade::of(&self.shown, results), is_fresh))
    }
}
