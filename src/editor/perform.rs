//! Carries out actions.

use super::{Action, Edit, Editor, Item, Request, Subject, TimelineEdit};
use crate::analysis::{Baseline, GoalResult};
use crate::host::{AnyJob, Job};
use crate::model::Player;
use crate::{presets, report};

impl Editor {
    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Edit(edit) => self.edit(edit),
            Action::Adjust(edit) => self.adjust(edit),
            Action::FinishGesture => self.document.finish(),
            Action::CancelGesture => self.document.cancel(),
            Action::Undo | Action::Redo => {
                let fight = if matches!(action, Action::Undo) { self.document.undo() } else { self.document.redo() };
                self.focus.swapped = false;
                if let Some(fight) = fight.filter(|&fight| fight != self.focus.fight) {
                    self.focus.show_fight(fight);
                }
            }
            Action::Select(mut selection) => {
                selection.retain(|&item| self.can_select(item));
                return self.focus.selection = selection;
            }
            Action::Copy => self.copy(),
            Action::Paste(text) => self.paste(&text),
            Action::KeepRunAsHolds => {
                self.edit(Edit::Timeline(TimelineEdit::ReplaceHolds(self.replay.trace.holds_in_seconds())));
                self.focus.player = Player::Script;
            }
            Action::ShowFight(index) if index == self.focus.fight && self.focus.subject == Subject::Fight => {}
            Action::ShowFight(index) => {
                self.focus.show_fight(index);
                self.playback.rewind(false);
            }
            Action::ShowVariant(name) => (self.focus.variant, self.focus.swapped) = (name, false),
            Action::ShowSubject(subject) => {
                self.end_take();
                self.focus.selection.clear();
                self.focus.subject = subject;
                self.playback.rewind(subject != Subject::Fight);
            }
            Action::ShowPlayer(player, pick) => {
                self.end_take();
                self.focus.selection.clear();
                (self.focus.subject, self.focus.player, self.focus.pick) = (Subject::Fight, player, pick);
            }
            Action::ShowHeatMap(keys) => self.focus.heat_map = keys,
            Action::SetMistake(mistake) => self.focus.mistake = mistake,
            Action::PinBaseline => self.set_baseline(Baseline { name: "Pinned".into(), ..Baseline::of(&self.shown) }),
            Action::CompareWithVariant(name) => {
                let tuning = self.document.tuning();
                let variant = name.and_then(|name| tuning.variant(&name));
                self.set_baseline(
                    variant.map_or_else(|| Baseline::of(tuning), |variant| Baseline::of(&tuning.as_variant(variant))),
                );
            }
            Action::CompareWithBundled(index) => self.set_baseline(Baseline::of(&presets::BUNDLED[index].tuning())),
            Action::ClearBaseline => self.focus.baseline = None,
            Action::SwapBaseline => self.focus.swapped = !self.focus.swapped,
            Action::CopySummary => self.copy_summary(),
            Action::Lock(key, true) => drop(self.focus.locked.insert(key)),
            Action::Lock(key, false) => drop(self.focus.locked.remove(&key)),
            Action::Solve => {
                self.focus.swapped = false;
                self.refresh();
                self.results.solve(&self.shown, self.focus.mistake, self.focus.locked.clone());
            }
            Action::DismissProposal => self.results.proposal = Job::default(),
            Action::CancelWork => {
                if self.results.sheet.progress().is_some() {
                    self.tell("The review sheet was cancelled");
                }
                self.results.cancel();
            }
            Action::ResumeWork => self.results.resume(),
            Action::Play(action) => return self.play(action),
            Action::File(action) => self.file(action),
            Action::FollowDisk => self.notice_change_on_disk(),
            Action::Configure(settings) => return self.configure(settings),
            Action::Answer(choice) => {
                self.prompt = None;
                match choice {
                    Some(action) => self.perform(*action),
                    None => self.files.after_save = None,
                }
            }
            Action::Tell(Ok(text)) => self.tell(text),
            Action::Tell(Err(text)) => self.warn(text, None),
            Action::DismissNotice => self.notice = None,
        }
        self.refresh();
        self.follow_document();
    }

    /// A goal's latest result, and whether it is for the present inputs.
    pub fn goal_result(&self, index: usize) -> Option<(GoalResult, bool)> {
        if let Some(&result) = self.replay.script_goals.get(&index) {
            return Some((result, true));
        }
        let (goal, job) = (self.shown.goals.get(index)?, &self.results.goals);
        let (_, result) =
            job.latest()?.iter().find(|(judged, _)| judged.name == goal.name && judged.metric == goal.metric)?;
        Some((*result, !job.is_stale()))
    }

    pub(super) fn can_select(&self, item: Item) -> bool {
        let editable = if matches!(item, Item::Attack(_)) { self.can_edit_fight() } else { self.can_edit_holds() };
        editable && item.is_in(self.replay.fight())
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.document.finish();
        self.adjust(edit);
        self.document.finish();
    }

    fn adjust(&mut self, edit: Edit) {
        if matches!(edit, Edit::Timeline(_)) && !self.can_edit_fight() {
            return;
        }
        let mut focus = self.focus.clone();
        match self.document.adjust(edit.label(), focus.fight, |tuning| edit.apply(tuning, &mut focus)) {
            Ok(()) => {
                self.focus = focus;
                self.focus.swapped = false;
                self.notice.take_if(|notice| notice.offer.is_none());
            }
            Err(problem) => self.warn(format!("Not changed: {problem}"), None),
        }
    }

    pub(super) fn set_baseline(&mut self, mut baseline: Baseline) {
        if baseline.name == self.shown.name {
            baseline.name += " (baseline)";
        }
        (self.focus.baseline, self.focus.swapped) = (Some(baseline), false);
    }

    fn copy_summary(&mut self) {
        match self.results.comparison.fresh().filter(|_| self.focus.mistake.is_none()) {
            Some(comparison) => {
                self.requests.push(Request::Copy(report::summary(&self.shown, comparison)));
                self.tell("Copied the comparison as Markdown");
            }
            None => self.warn("A summary needs a finished comparison, with no mistake switched on", None),
        }
    }
}
