//! The game's log that is open, followed as it grows.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Answer, Asked, Edit, Editor, Question, Subject, Workspace};
use crate::analysis::Snapshot;
use crate::analysis::playtest::{Fitted, Replayer, Staged, Study, put_testers_in_goals};
use crate::format::table::log::{self, Attempt, Log, LogFile};
use crate::format::table::{Options, Source};
use crate::host::{Arrival, Lane, LogFollower, Running, SoFar, Waker, Work};
use crate::model::{Tuning, Values};
use crate::sim::{Cancelled, Progress, Setup};
use crate::units::number::counted;

/// The timeline shows at most this many seconds of an attempt, and this many hits.
const LONGEST_SHOWN: f64 = 600.0;
const MOST_HITS_SHOWN: usize = 2_000;

pub struct Playtests {
    pub open: Option<OpenLog>,
    /// How many logs have been opened, so that the window can tell when there is another.
    pub opened: u32,
    waker: Waker,
}

pub struct OpenLog {
    pub name: String,
    /// None until it has first been read.
    pub log: Option<Arc<Log>>,
    /// Why it could not be read when it last changed.
    pub fault: Option<String>,
    /// The attempt for the timeline: the latest, or one that was picked.
    pub shown: Option<ShownAttempt>,
    /// Keeps up with `log` as fast as studies finish, so that a log that never stops growing still gets figures.
    studied: Option<Arc<Log>>,
    has_grown: bool,
    follower: Option<LogFollower>,
    reading: Option<Running<Result<Log, String>>>,
}

pub struct ShownAttempt {
    log: Arc<Log>,
    attempt: Attempt,
    pub title: String,
    /// Those on show when it came in, which are taken for the game's.
    pub played_under: Values,
}

#[derive(Clone, Debug)]
pub enum PlaytestAction {
    Save(Box<Fitted>),
    /// Saves them too.
    PutInGoals(Box<Fitted>),
    ShowLatest,
    /// Indices into the studied log's attempts, and that attempt's hits.
    ShowHit(usize, usize),
    Close,
}

impl From<PlaytestAction> for Action {
    fn from(action: PlaytestAction) -> Self {
        Self::Playtest(action)
    }
}

#[derive(Serialize, Deserialize)]
struct Reading {
    files: Vec<LogFile>,
    rate: u32,
}

impl Work for Reading {
    type Output = Result<Log, String>;

    fn run(&self, progress: &Progress, _: SoFar<Self::Output>) -> Result<Self::Output, Cancelled> {
        progress.plan(self.files.iter().map(|file| file.bytes.len() as u64).sum());
        let goes_on = |bytes| progress.advance(bytes as u64).is_ok();
        let log = log::read(&self.files, None, &Options::default(), self.rate, &goes_on);
        progress.advance(0).map(|()| log.map_err(|error| error.to_string()))
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StudyOf(Snapshot<Log>);

impl Question for StudyOf {
    type Answer = Study;

    const LANE: Lane = Lane::Slow;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Study, Cancelled> {
        Study::of(&self.0, asked.tuning, progress)
    }
}

impl Playtests {
    pub(super) fn new(waker: Waker) -> Self {
        Self { open: None, opened: 0, waker }
    }

    pub fn shown(&self) -> Option<&ShownAttempt> {
        self.open.as_ref()?.shown.as_ref()
    }
}

impl OpenLog {
    /// From 0 to 1, while it is being read.
    pub fn progress(&self) -> Option<f32> {
        self.reading.as_ref().map(Running::progress)
    }
}

impl ShownAttempt {
    /// Of a long attempt, the part that leads up to the hit at `last`.
    fn new(log: &Arc<Log>, index: usize, last: Option<usize>, played_under: Values) -> Option<Self> {
        let whole = log.attempts.get(index)?;
        let (last, all) = (last.or(whole.hits.len().checked_sub(1))?, &whole.hits);
        let earliest = all[last.saturating_sub(MOST_HITS_SHOWN)].time.max(all.get(last)?.time - LONGEST_SHOWN);
        let start = if earliest > all[0].time { earliest } else { whole.start.max(earliest - LONGEST_SHOWN) };
        let end = whole.end.min(start + LONGEST_SHOWN).max(all[last].time);
        let attempt = Attempt {
            start,
            end,
            hits: all
                .iter()
                .filter(|hit| (start..=end).contains(&hit.time))
                .take(2 * MOST_HITS_SHOWN)
                .copied()
                .collect(),
            presses: whole
                .presses
                .iter()
                .filter(|it| it.down <= end && it.up.is_none_or(|up| up >= start))
                .copied()
                .collect(),
            dodges: whole.dodges.iter().copied().filter(|time| (start..=end).contains(time)).collect(),
            uses: whole.uses.clone(),
            ..*whole
        };
        let number = log.attempts[..=index].iter().filter(|other| other.tester == whole.tester).count();
        let title = format!("{}, attempt {number}", log.testers[whole.tester]);
        Some(Self { log: log.clone(), attempt, title, played_under })
    }

    fn staged(&self, tuning: &Tuning) -> Staged {
        let mut staged = Replayer::new(&self.log, tuning).stage(&self.attempt, tuning.tick_rate, 0);
        staged.script.name.clone_from(&self.title);
        staged.schedule.strikes.iter_mut().for_each(|strike| strike.part = 0);
        staged
    }
}

/// The last attempt with a hit that `before` did not have as it is now.
fn latest_change(log: &Log, before: Option<&Log>) -> Option<usize> {
    let key = |log: &Log, it: &Attempt| {
        (log.testers[it.tester].clone(), it.start.to_bits(), it.end.to_bits(), it.ending.is_some())
    };
    let known: HashSet<_> = before.iter().flat_map(|log| log.attempts.iter().map(|it| key(log, it))).collect();
    log.attempts.iter().rposition(|attempt| !attempt.hits.is_empty() && !known.contains(&key(log, attempt)))
}

impl Editor {
    pub(super) fn playtest(&mut self, action: PlaytestAction) {
        let mut tuning = Tuning::clone(self.document.tuning());
        match action {
            PlaytestAction::Save(fitted) => {
                fitted.put_in(&mut tuning);
                self.edit(Edit::Rewrite("Save the testers", Box::new(tuning)));
                self.tell("Saved as the player “Testers”, which goals can name");
            }
            PlaytestAction::PutInGoals(fitted) => {
                fitted.put_in(&mut tuning);
                let goals = counted(put_testers_in_goals(&mut tuning), "goal");
                self.edit(Edit::Rewrite("Put the testers in the goals", Box::new(tuning)));
                self.tell(format!("The testers now play in {goals}"));
            }
            PlaytestAction::ShowLatest => self.show_attempt(),
            PlaytestAction::ShowHit(attempt, hit) => {
                let Some(open) = &mut self.playtests.open else { return };
                let shown =
                    open.studied.as_ref().and_then(|log| ShownAttempt::new(log, attempt, Some(hit), self.shown.values));
                open.shown = shown.or(open.shown.take());
                self.show_attempt();
            }
            PlaytestAction::Close => self.close_playtest(),
        }
    }

    fn show_attempt(&mut self) {
        if self.playtests.shown().is_some() {
            self.perform(Action::ShowWorkspace(Workspace::Tune));
            self.perform(Action::ShowSubject(Subject::Logged));
            self.playback.rewind(false);
        }
    }

    /// Puts the logged presses under the values on show, beside the baseline or what they met when they were played.
    pub(super) fn replay_logged_attempt(&mut self) {
        let is_wanted = self.focus.subject == Subject::Logged && self.take.is_none();
        let Some(shown) = self.playtests.shown().filter(|_| is_wanted) else { return };
        let (staged, setup) = (shown.staged(&self.shown), Setup::new(&self.shown, self.focus.mistake));
        let earlier = (shown.played_under != setup.values).then(|| ("the values as played".into(), shown.played_under));
        let ghost = self.rival.as_ref().map(|rival| (rival.name.clone(), rival.values)).or(earlier);
        let ghost = ghost.map(|(name, values)| (name, staged.play(&Setup { values, ..setup })));
        let trace = staged.play(&setup);
        self.replay.show(staged.script, trace, ghost);
    }

    fn close_playtest(&mut self) {
        self.playtests.open = None;
        self.questions.forget::<StudyOf>("");
        if self.focus.subject == Subject::Logged {
            self.focus.subject = Subject::Fight;
        }
    }

    /// The open log against the tuning on show.
    pub fn playtest_study(&self) -> Option<Answer<Study>> {
        Some(self.answer(StudyOf(self.playtests.open.as_ref()?.studied.clone()?.into())))
    }

    /// A log or a folder of them.
    pub(super) fn open_playtest(&mut self, path: &Path, name: &str) {
        let follower = LogFollower::start(path.into(), self.playtests.waker.clone());
        self.start_playtest(name, Some(follower), None);
    }

    /// For a log that came as a table, and is followed if it has a path.
    pub(super) fn show_playtest(&mut self, name: &str, path: Option<&Path>, source: &Source) {
        if let Some(path) = path.filter(|_| source.sheets.is_empty()) {
            return self.open_playtest(path, name);
        }
        let reading = self.start_reading(vec![source.as_log_file(name)]);
        self.start_playtest(name, None, Some(reading));
    }

    fn start_playtest(
        &mut self,
        name: &str,
        follower: Option<LogFollower>,
        reading: Option<Running<Result<Log, String>>>,
    ) {
        self.close_playtest();
        let open = OpenLog {
            name: name.into(),
            log: None,
            fault: None,
            shown: None,
            studied: None,
            has_grown: false,
            follower,
            reading,
        };
        (self.playtests.open, self.playtests.opened) = (Some(open), self.playtests.opened + 1);
        self.perform(Action::ShowWorkspace(Workspace::Review));
    }

    fn start_reading(&self, files: Vec<LogFile>) -> Running<Result<Log, String>> {
        self.questions.workers.start(Reading { files, rate: self.shown.tick_rate }, Lane::Quick)
    }

    /// Takes in a log that has been read, and starts on one that has grown.
    pub(super) fn poll_playtest(&mut self) {
        let Some(mut open) = self.playtests.open.take() else { return };
        let mut read = None;
        if let Some(arrival) = open.reading.as_ref().and_then(Running::next_arrival) {
            open.reading = None;
            read = Some(if let Arrival::Whole(log) = arrival { log } else { Err("the reading was stopped".into()) });
        }
        let is_free = open.reading.is_none();
        match open.follower.as_mut().filter(|_| is_free).and_then(LogFollower::take) {
            Some(Ok(files)) => open.reading = Some(self.start_reading(files)),
            Some(Err(error)) => read = read.or(Some(Err(error.to_string()))),
            None => {}
        }
        let has_news = match read {
            Some(Err(fault)) if open.log.is_none() => return self.report_failure("The log could not be read", fault),
            Some(Err(fault)) => open.fault.replace(fault).is_none(),
            Some(Ok(log)) => self.take_log(&mut open, Arc::new(log)),
            None => false,
        };
        if self.questions.last::<StudyOf>("").progress.is_none() {
            open.studied.clone_from(&open.log);
        }
        self.playtests.open = Some(open);
        if has_news {
            self.refresh();
        }
    }

    /// Returns whether the timeline has something new to show.
    fn take_log(&mut self, open: &mut OpenLog, log: Arc<Log>) -> bool {
        let (before, values) = (open.log.replace(log.clone()), self.shown.values);
        open.fault = None;
        let Some(mut shown) =
            latest_change(&log, before.as_deref()).and_then(|it| ShownAttempt::new(&log, it, None, values))
        else {
            return false;
        };
        // An attempt takes the timeline as it begins and as it ends, and not over and over in between.
        let is_same = |earlier: &&ShownAttempt| earlier.title == shown.title;
        let earlier = open.shown.as_ref().filter(is_same);
        let is_turning_point = earlier.is_none_or(|earlier| earlier.attempt.ending != shown.attempt.ending);
        shown.played_under = earlier.map_or(values, |earlier| earlier.played_under);
        let is_first_growth = before.is_some() && !std::mem::replace(&mut open.has_grown, true);
        if (is_first_growth || before.is_some() && is_turning_point) && self.focus.workspace != Workspace::Play {
            self.focus.subject = Subject::Logged;
            self.focus.selection.clear();
            self.playback.rewind(false);
        }
        open.shown = Some(shown);
        self.focus.subject == Subject::Logged
    }
}
