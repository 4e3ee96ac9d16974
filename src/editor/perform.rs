//! Carries out actions.

use super::{Action, Edit, Editor, Focus, Item, Request, Subject, TimelineEdit, Workspace};
use crate::analysis::{Baseline, GoalResult};
use crate::model::{Fight, Habit, Param, Player, Tuning, warnings};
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
                    self.focus.show_fight(self.document.tuning(), fight);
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
                self.focus.show_fight(self.document.tuning(), index);
                self.playback.rewind(false);
            }
            Action::KeepRunAsScript => self.keep_run_as_script(),
            Action::ShowWorkspace(workspace) => {
                if std::mem::replace(&mut self.focus.workspace, workspace) != workspace {
                    self.end_take();
                    self.playback.playing = false;
                }
            }
            Action::ShowVariants(names) => (self.focus.variants, self.focus.swapped) = (names, false),
            Action::RemoveRule(key) => {
                self.edit(Edit::RemoveRule(key));
                self.focus.rules_in_hand.remove(&key);
            }
            Action::ShowSubject(subject) => {
                self.end_take();
                self.focus.selection.clear();
                self.focus.subject = subject;
                self.playback.rewind(subject != Subject::Fight);
            }
            Action::ShowPlayer(player, pick) => {
                self.show_player(player, None);
                self.focus.pick = pick;
            }
            Action::ShowRun(player, run) => self.show_player(player, Some(run)),
            Action::ShowHabit(habit) => self.focus.habit = habit,
            Action::AnotherRun => self.focus.run = Some(self.run_shown().wrapping_add(1)),
            Action::SetMistake(mistake) => self.focus.mistake = mistake,
            Action::PinBaseline => self.set_baseline(Baseline { name: "Pinned".into(), ..Baseline::of(&self.shown) }),
            Action::CompareWithVariants(names) => {
                self.set_baseline(Baseline::of(&self.document.tuning().with_variants(&names)))
            }
            Action::CompareWithBundled(index) => self.set_baseline(Baseline::of(&presets::BUNDLED[index].tuning())),
            Action::ClearBaseline => self.focus.baseline = None,
            Action::SwapBaseline => self.focus.swapped = !self.focus.swapped,
            Action::CopySummary => self.copy_summary(),
            Action::Lock(key, true) => drop(self.focus.locked.insert(key)),
            Action::Lock(key, false) => drop(self.focus.locked.remove(&key)),
            Action::Solve => self.solve(&[]),
            Action::Mend(enemies) => self.solve(&enemies),
            Action::DismissProposal => self.dismiss_proposal(),
            Action::CancelWork => self.cancel_work(),
            Action::ResumeWork => self.questions.resume(),
            Action::Play(action) => return self.play(action),
            Action::Spar(action) => return self.spar(action),
            Action::Kit(action) => return self.kit(action),
            Action::Import(action) => self.import(action),
            Action::Playtest(action) => self.playtest(action),
            Action::File(action) => self.file(action),
            Action::FollowDisk => self.notice_change_on_disk(),
            Action::Configure(settings) => return self.configure(settings),
            Action::Ask(prompt) => self.prompt = Some(prompt),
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
        let (goal, job) = (self.shown.goals.get(index)?, self.goal_results());
        let (_, result) =
            job.latest.as_ref()?.iter().find(|(judged, _)| judged.name == goal.name && judged.metric == goal.metric)?;
        Some((*result, !job.is_stale || job.is_partial))
    }

    pub(super) fn can_select(&self, item: Item) -> bool {
        let editable = if matches!(item, Item::Attack(_)) { self.can_edit_fight() } else { self.can_edit_holds() };
        editable && item.is_in(self.replay.fight())
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.document.finish();
        let before = self.document.tuning().clone();
        self.adjust(edit);
        self.document.finish();
        self.warn_of_what_is_new(&before);
    }

    fn warn_of_what_is_new(&mut self, before: &Tuning) {
        let mut fresh = warnings(self.document.tuning());
        if !fresh.is_empty() {
            let known = warnings(before);
            fresh.retain(|warning| !known.contains(warning));
        }
        if let Some(warning) = fresh.first() {
            self.warn(format!("Check {warning}"), None);
        }
    }

    fn show_player(&mut self, player: Player, run: Option<u32>) {
        self.end_take();
        self.focus.selection.clear();
        let (workspace, subject, habit) = (Workspace::Tune, Subject::Fight, Habit::Best);
        self.focus = Focus { workspace, subject, player, habit, run, ..self.focus.clone() };
    }

    fn keep_run_as_script(&mut self) {
        let (tuning, run) = (self.document.tuning().clone(), self.run_shown());
        let Some(fight) = tuning.fights.get(self.focus.fight).filter(|fight| fight.is_encounter()) else { return };
        self.edit(Edit::AddFight(Fight {
            name: format!("{}, run {}", fight.name, run + 1),
            ..self.replay.fight().clone()
        }));
        self.tell("Kept this run's attacks as a script. They still follow their moves.");
    }

    fn adjust(&mut self, edit: Edit) {
        if matches!(edit, Edit::Timeline(_)) && !self.can_edit_fight() {
            return;
        }
        let mut focus = self.focus.clone();
        if let Edit::Values(values) = &edit {
            focus.rules_in_hand.extend(
                values
                    .iter()
                    .map(|&(key, _)| key)
                    .filter(|&key| Param::RULES.contains(&key) && self.shown.values.has(key)),
            );
        }
        let landing = match &edit {
            Edit::Values(values) if values.len() == 1 => self.document.tuning().landing(&focus.variants, values[0].0),
            _ => None,
        };
        match self.document.adjust(edit.label(), focus.fight, |tuning| edit.apply(tuning, &mut focus)) {
            Ok(()) => {
                self.focus = focus;
                self.focus.swapped = false;
                self.notice.take_if(|notice| notice.offer.is_none());
                landing.into_iter().for_each(|words| self.tell(words));
            }
            Err(problem) => self.warn(format!("Not changed: {}", problem.cause()), None),
        }
    }

    pub(super) fn set_baseline(&mut self, mut baseline: Baseline) {
        if baseline.name == self.shown.name {
            baseline.name += " (baseline)";
        }
        (self.focus.baseline, self.focus.swapped) = (Some(baseline), false);
    }

    fn copy_summary(&mut self) {
        match self.comparison().fresh().filter(|_| self.focus.mistake.is_none()) {
            Some(comparison) => {
                self.requests.push(Request::Copy(report::summary(&self.shown, &comparison)));
                self.tell("Copied the comparison as Markdown");
            }
            None => self.warn("A summary needs a finished comparison, with no mistake switched on", None),
        }
    }
}
