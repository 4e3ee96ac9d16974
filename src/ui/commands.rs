//! The one list of commands, which feeds menus, buttons, shortcuts and help.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui, ViewportCommand};
use lucide_icons::Icon;

use super::view::{Dialog, Pane, RepeatDialog};
use super::widgets;
use crate::editor::{
    Action, Edit, Editor, EnemyEdit, FileAction, Item, PlayAction, Purpose, Settings, Subject, TimelineEdit, Workspace,
};
use crate::host::{self, IN_BROWSER};
use crate::model::{Attack, Fight, Hold};
use crate::units::ticks;

const LARGE_ZOOM: f32 = 1.3;
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($group:literal { $($name:ident $label:literal $($modifiers:ident $key:ident)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($name,)*)* }

        impl Command {
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$name),*])),*];

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            pub fn shortcut(self) -> Option<KeyboardShortcut> {
                // A browser keeps these keys for itself.
                if IN_BROWSER && matches!(self, Self::New | Self::Review | Self::LargeType | Self::LightTheme) {
                    return None;
                }
                match self { $($(Self::$name => None$(.or(Some(KeyboardShortcut::new($modifiers, Key::$key))))?,)*)* }
            }
        }
    };
}

commands! {
    "Files" {
        New "New" CTRL N,
        Open "Open…" CTRL O,
        Save "Save" CTRL S,
        SaveAs "Save as…" CTRL_SHIFT S,
        Import "Import a table…" CTRL I,
        OpenPlaytest "Open a playtest log…",
        Export "Export…" CTRL_SHIFT E,
        ExportAgain "Export again" CTRL E,
        Review "Review sheet…" CTRL R,
        Share "Share…" CTRL U,
        PlaytestKit "Playtest kit…",
        CopyLink "Copy a link",
        SaveMoves "Moves as CSV…",
        SaveMovesAsJson "Moves as JSON…",
        SaveAttacks "Attacks as CSV…",
        SaveTrace "Trace as CSV…",
        SaveSweeps "Sweeps as CSV…",
        SavePicture "Plots as PNG…",
        Quit "Quit" CTRL Q,
    }
    "Editing" {
        Undo "Undo" CTRL Z,
        Redo "Redo" CTRL_SHIFT Z,
        Cut "Cut" CTRL X,
        Copy "Copy" CTRL C,
        Paste "Paste at the playhead" CTRL V,
        Duplicate "Duplicate" CTRL D,
        Repeat "Repeat…" CTRL_SHIFT D,
        Delete "Delete" PLAIN Delete,
        SelectAll "Select all" CTRL A,
        AddAttack "Add attack" PLAIN A,
        AddHold "Add hold" PLAIN H,
        NudgeEarlier "Nudge a frame earlier" PLAIN ArrowLeft,
        NudgeLater "Nudge a frame later" PLAIN ArrowRight,
        NewFight "New fight",
        MakeMoves "Turn repeated attacks into moves",
        DuplicateFight "Duplicate fight",
        RenameFight "Rename fight…" PLAIN F2,
        RemoveFight "Remove fight and its goals",
        Solve "Find values that pass" CTRL F,
        Settings "Tuning settings…" CTRL Comma,
    }
    "Playback" {
        PlayOrPause "Play or pause" PLAIN Space,
        ToStart "Go to the start" PLAIN Home,
        TickBack "Previous frame" PLAIN Comma,
        TickOn "Next frame" PLAIN Period,
        HitBack "Previous hit" PLAIN J,
        HitOn "Next hit" PLAIN K,
        HoldBack "Previous hold" SHIFT J,
        HoldOn "Next hold" SHIFT K,
        Loop "Loop" PLAIN L,
        NextFight "Next fight" PLAIN N,
        AnotherRun "Another run" PLAIN D,
        KeepRun "Keep this run as a script",
        PlayIt "Play it yourself" PLAIN P,
        Retry "Retry" PLAIN R,
        KeepTake "Keep as a fight" PLAIN Enter,
        Back "Back to the fight" PLAIN Escape,
    }
    "Comparing and viewing" {
        ShowTune "Tune" PLAIN Num1,
        ShowEnemies "Enemies" PLAIN Num2,
        ShowPlay "Play" PLAIN Num3,
        ShowReview "Review" PLAIN Num4,
        Pin "Pin as the baseline" PLAIN B,
        LoadBaseline "Compare with a file…",
        Swap "Swap with the baseline" PLAIN X,
        CopySummary "Copy the summary",
        ClearBaseline "Stop comparing" SHIFT B,
        ZoomIn "Zoom the timeline in" PLAIN I,
        ZoomOut "Zoom the timeline out" PLAIN O,
        ZoomToFit "Show the whole fight" PLAIN F,
        Frames "Lengths in frames" PLAIN T,
        LargeType "Large type" CTRL L,
        LightTheme "Light theme" CTRL_SHIFT L,
        ReduceMotion "Reduce motion",
        Help "Keys and mouse" PLAIN F1,
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied()).filter(|it| it.is_offered())
    }

    /// Some things only a desktop can do, and one only a page that is hosted.
    pub fn is_offered(self) -> bool {
        match self {
            Self::ExportAgain | Self::SaveAs | Self::Paste | Self::Quit => !IN_BROWSER,
            Self::CopyLink => host::page_address().is_some(),
            _ => true,
        }
    }

    /// The system turns these commands' keys into clipboard events.
    pub fn is_clipboard(self) -> bool {
        matches!(self, Self::Cut | Self::Copy | Self::Paste)
    }

    /// Whether keeping its key down does it again and again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(self, Undo | Redo | NudgeEarlier | NudgeLater | ZoomIn | ZoomOut)
            || matches!(self, TickBack | TickOn | HitBack | HitOn | HoldBack | HoldOn)
    }

    /// The workspace that it switches to.
    pub fn workspace(self) -> Option<Workspace> {
        match self {
            Self::ShowTune => Some(Workspace::Tune),
            Self::ShowEnemies => Some(Workspace::Enemies),
            Self::ShowPlay => Some(Workspace::Play),
            Self::ShowReview => Some(Workspace::Review),
            _ => None,
        }
    }

    /// Whether it works on the timeline. In other workspaces its key is left to them.
    fn needs_timeline(self) -> bool {
        use Command::*;
        matches!(
            self,
            Cut | Copy | Duplicate | Repeat | Delete | SelectAll | AddAttack | AddHold | NudgeEarlier | NudgeLater
        ) || matches!(self, PlayOrPause | ToStart | TickBack | TickOn | HitBack | HitOn | HoldBack | HoldOn | Loop)
            || matches!(self, AnotherRun | KeepRun | ZoomIn | ZoomOut | ZoomToFit | SavePicture | RenameFight)
    }

    pub fn is_enabled(self, editor: &Editor) -> bool {
        match self {
            _ if self.needs_timeline() && editor.focus.workspace != Workspace::Tune => false,
            Self::Back => matches!(editor.focus.workspace, Workspace::Tune | Workspace::Play),
            Self::AnotherRun | Self::KeepRun => editor.fight_on_show().is_some_and(Fight::is_encounter),
            Self::Undo => editor.document.undo_label().is_some(),
            Self::Redo => editor.document.redo_label().is_some(),
            Self::Cut | Self::Copy | Self::Duplicate | Self::Repeat | Self::Delete => {
                editor.can_edit_fight() && !editor.focus.selection.is_empty()
            }
            Self::SelectAll | Self::AddAttack | Self::MakeMoves => editor.can_edit_fight(),
            Self::DuplicateFight | Self::RenameFight | Self::RemoveFight => editor.fight_on_show().is_some(),
            Self::AddHold => editor.can_edit_holds(),
            Self::SaveMoves | Self::SaveMovesAsJson => !editor.shown.enemies.is_empty(),
            Self::PlayIt | Self::NextFight => !editor.shown.fights.is_empty(),
            Self::Retry | Self::KeepTake => editor.take.is_some(),
            Self::Swap | Self::CopySummary | Self::ClearBaseline => editor.rival.is_some(),
            _ => true,
        }
    }

    /// For a switch, whether it is on.
    fn is_on(self, editor: &Editor) -> bool {
        match self {
            Self::Loop => editor.playback.looping,
            Self::Swap => editor.focus.swapped,
            Self::LargeType => editor.settings.zoom > 1.0,
            Self::Frames => editor.settings.frames,
            Self::LightTheme => editor.settings.light_theme,
            Self::ReduceMotion => editor.settings.reduce_motion,
            _ => false,
        }
    }

    pub fn run(self, ctx: &Context, pane: &mut Pane) {
        let (editor, view) = (pane.editor, &mut *pane.view);
        let playhead = editor.clock().seconds(editor.shown.tick_rate);
        match self {
            Self::Export => view.dialog = Some(Dialog::Export),
            Self::Repeat => view.dialog = Some(Dialog::Repeat(RepeatDialog::new(editor))),
            Self::RenameFight => view.dialog = Some(Dialog::RenameFight(editor.replay.fight().name.clone())),
            Self::Settings => view.dialog = Some(Dialog::Settings),
            Self::Help => view.dialog = Some(Dialog::Help),
            Self::Solve => view.dialog = Some(Dialog::Solver),
            Self::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Self::ZoomIn => view.timeline.axis.zoom(1.5, playhead),
            Self::ZoomOut => view.timeline.axis.zoom(1.0 / 1.5, playhead),
            Self::ZoomToFit => view.timeline.axis.show_all(),
            Self::Cut => pane.act(Action::Copy),
            _ => {}
        }
        pane.actions.extend(self.action(editor));
        ctx.request_repaint();
    }

    fn action(self, editor: &Editor) -> Option<Action> {
        let (focus, fight, settings, on) =
            (&editor.focus, editor.replay.fight(), editor.settings.clone(), self.is_on(editor));
        let ask = |purpose| FileAction::Ask(purpose).into();
        let timeline = |edit| Edit::Timeline(edit).into();
        let nudge = |ticks: i32| match focus.selection.is_empty() {
            true => PlayAction::StepTicks(ticks).into(),
            false => timeline(TimelineEdit::Move { ticks: ticks.into(), attacker: None }),
        };
        Some(match self {
            Self::New => FileAction::New.into(),
            Self::Open => ask(Purpose::Open),
            Self::Save => FileAction::Save.into(),
            Self::SaveAs => ask(Purpose::SaveAs),
            Self::Import => ask(Purpose::Import),
            Self::ExportAgain => FileAction::ExportAgain.into(),
            Self::Review => ask(Purpose::Review),
            Self::Share => ask(Purpose::Share),
            Self::PlaytestKit => ask(Purpose::PlaytestKit),
            Self::CopyLink => FileAction::CopyLink.into(),
            Self::OpenPlaytest => ask(Purpose::Playtest),
            Self::SaveMoves => ask(Purpose::MoveTable),
            Self::SaveMovesAsJson => ask(Purpose::MoveJson),
            Self::SaveAttacks => ask(Purpose::AttackTable),
            Self::SaveTrace => ask(Purpose::TraceTable),
            Self::SaveSweeps => ask(Purpose::SweepTable),
            Self::SavePicture => ask(Purpose::Picture),
            Self::Quit => FileAction::Quit.into(),
            Self::Undo => Action::Undo,
            Self::Redo => Action::Redo,
            Self::Copy => Action::Copy,
            Self::Duplicate => timeline(TimelineEdit::Duplicate),
            Self::Cut | Self::Delete => timeline(TimelineEdit::Delete),
            Self::SelectAll => Action::Select(Item::everything_in(fight)),
            Self::AddAttack => add_attack(editor, editor.clock().tick(), None),
            Self::AddHold => add_hold(editor, editor.clock().tick()),
            Self::NudgeEarlier => nudge(-1),
            Self::NudgeLater => nudge(1),
            Self::NewFight => Edit::AddFight(Fight::new("New fight", 10.0)).into(),
            Self::DuplicateFight => Edit::AddFight(editor.document.tuning().fights.get(focus.fight)?.clone()).into(),
            Self::MakeMoves => Edit::Enemies(EnemyEdit::MovesFromScript).into(),
            Self::RemoveFight => Edit::RemoveFight.into(),
            Self::Solve => Action::Solve,
            Self::PlayOrPause => PlayAction::PlayOrPause.into(),
            Self::ToStart => PlayAction::Seek(0).into(),
            Self::TickBack => PlayAction::StepTicks(-1).into(),
            Self::TickOn => PlayAction::StepTicks(1).into(),
            Self::HitBack | Self::HitOn => PlayAction::StepHit { forwards: self == Self::HitOn }.into(),
            Self::HoldBack | Self::HoldOn => PlayAction::StepHold { forwards: self == Self::HoldOn }.into(),
            Self::Loop => PlayAction::SetLooping(!on).into(),
            Self::NextFight => Action::ShowFight((focus.fight + 1) % editor.shown.fights.len().max(1)),
            Self::PlayIt | Self::Retry => PlayAction::StartTake.into(),
            Self::KeepTake => PlayAction::KeepTake.into(),
            Self::AnotherRun => Action::AnotherRun,
            Self::KeepRun => Action::KeepRunAsScript,
            Self::ShowTune | Self::ShowEnemies | Self::ShowPlay | Self::ShowReview => {
                Action::ShowWorkspace(self.workspace()?)
            }
            Self::Back if focus.workspace == Workspace::Play => Action::ShowWorkspace(Workspace::Tune),
            Self::Back if focus.subject != Subject::Fight => Action::ShowSubject(Subject::Fight),
            Self::Back => Action::Select(Default::default()),
            Self::Pin => Action::PinBaseline,
            Self::LoadBaseline => ask(Purpose::Baseline),
            Self::Swap => Action::SwapBaseline,
            Self::CopySummary => Action::CopySummary,
            Self::ClearBaseline => Action::ClearBaseline,
            Self::LargeType => {
                // No larger than leaves the three columns room.
                let large = (settings.window_size[0] / Settings::SMALLEST_WINDOW[0]).clamp(1.05, LARGE_ZOOM);
                Action::Configure(Settings { zoom: if on { 1.0 } else { large }, ..settings })
            }
            Self::Frames => Action::Configure(Settings { frames: !on, ..settings }),
            Self::LightTheme => Action::Configure(Settings { light_theme: !on, ..settings }),
            Self::ReduceMotion => Action::Configure(Settings { reduce_motion: !on, ..settings }),
            Self::Export | Self::Repeat | Self::RenameFight | Self::Settings | Self::Help | Self::Paste => return None,
            Self::ZoomIn | Self::ZoomOut | Self::ZoomToFit => return None,
        })
    }

    pub fn keys(self, ctx: &Context) -> String {
        self.shortcut().map(|keys| ctx.format_shortcut(&keys)).unwrap_or_default()
    }

    pub fn menu_item(self, ui: &mut Ui, pane: &mut Pane) {
        let document = &pane.editor.document;
        let label = match (self, document.undo_label(), document.redo_label()) {
            (Self::Undo, Some(step), _) | (Self::Redo, _, Some(step)) => {
                format!("{} {}", self.label(), step.to_lowercase())
            }
            _ => self.label().into(),
        };
        let button = Button::new(&label).shortcut_text(self.keys(ui.ctx())).selected(self.is_on(pane.editor));
        let response = ui.add_enabled(self.is_enabled(pane.editor), button).accessible_name(label);
        self.run_if_clicked(&response, pane);
    }

    /// A button with an icon and, unless `text` is empty, a word or two.
    pub fn button(self, ui: &mut Ui, pane: &mut Pane, icon: Icon, text: &str) {
        let button = widgets::button(icon, text).selected(self.is_on(pane.editor));
        let name = if text.is_empty() { self.label() } else { text };
        let help = format!("{}   {}", self.label().trim_end_matches('…'), self.keys(ui.ctx()));
        let response =
            ui.add_enabled(self.is_enabled(pane.editor), button).on_hover_text(help.trim()).accessible_name(name);
        self.run_if_clicked(&response, pane);
    }

    fn run_if_clicked(self, response: &Response, pane: &mut Pane) {
        if response.clicked() {
            self.run(&response.ctx, pane);
        }
    }
}

/// A new attack takes after the attacker's last one; with no attacker named, after the selected attack.
pub fn add_attack(editor: &Editor, tick: u32, attacker: Option<&str>) -> Action {
    let attacks = &editor.replay.fight().attacks;
    let model = match (attacker, editor.focus.selection.first()) {
        (Some(attacker), _) => attacks.iter().rfind(|attack| attack.attacker == attacker),
        (None, Some(&Item::Attack(index))) => attacks.get(index),
        (None, _) => attacks.first(),
    };
    let at = ticks::to_seconds(tick, editor.shown.tick_rate);
    let attack =
        model.map_or_else(|| Attack::new(at, editor.shown.typical_hit), |model| Attack { at, ..model.clone() });
    Edit::Timeline(TimelineEdit::Insert(vec![attack], Vec::new())).into()
}

pub fn add_hold(editor: &Editor, tick: u32) -> Action {
    let rate = editor.shown.tick_rate;
    let hold = Hold::of_ticks(tick..tick.saturating_add(rate.div_ceil(2)), rate);
    Edit::Timeline(TimelineEdit::Insert(Vec::new(), vec![hold])).into()
}
