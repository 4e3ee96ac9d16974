//! Whatever is done, in whatever order.

use std::sync::Arc;

use guardsmith::editor::{
    Action, AttackField, Edit, Editor, EnemyEdit, FightSetting, FileAction, Handle, Item, PlayAction, Purpose, Subject,
    TimelineEdit, VariantEdit, Workspace,
};
use guardsmith::format::{Format, write};
use guardsmith::model::{Attack, Factor, Fight, Hold, Param, Player, SwingKey, validate};
use guardsmith::sim::{Mistake, Pick};
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::user::User;
use crate::{drill, drill_with};

fn amount() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![4 => 0.0..1.0, 4 => 0.0..12.0, 1 => select(vec![0.0, -1.0, 1e12, f64::MAX, f64::NAN])]
}

fn ticks() -> impl Strategy<Value = i64> {
    prop_oneof![6 => -200..200_i64, 1 => select(vec![i64::MIN, i64::MAX])]
}

fn name() -> impl Strategy<Value = String> {
    select(vec!["", "Yard", "Knight", "Variant", "Gate"]).prop_map(String::from)
}

fn timeline_edit() -> impl Strategy<Value = TimelineEdit> {
    let handles = vec![Handle::Startup, Handle::Active, Handle::Recovery, Handle::HoldStart, Handle::HoldEnd];
    let hold = || (amount(), amount()).prop_map(|(from, length)| Hold { from, to: from + length });
    let attack = (amount(), amount()).prop_map(|(at, damage)| Attack::new(at, damage));
    prop_oneof![
        (vec(attack, 0..3), vec(hold(), 0..3)).prop_map(|(attacks, holds)| TimelineEdit::Insert(attacks, holds)),
        (ticks(), option::of(name())).prop_map(|(ticks, attacker)| TimelineEdit::Move { ticks, attacker }),
        (select(handles), ticks()).prop_map(|(handle, ticks)| TimelineEdit::Resize { handle, ticks }),
        select(vec![TimelineEdit::Delete, TimelineEdit::Duplicate]),
        (0..4_u32, amount(), amount()).prop_map(|(copies, first_gap, last_gap)| TimelineEdit::Repeat {
            copies,
            first_gap,
            last_gap
        }),
        (
            select(vec![
                AttackField::At as fn(f64) -> AttackField,
                |it| AttackField::Number(SwingKey::Damage, Some(it)),
                |it| AttackField::Number(SwingKey::Startup, Some(it)),
                AttackField::Angle
            ]),
            amount()
        )
            .prop_map(|(field, amount)| TimelineEdit::Attack(field(amount))),
        (0..4_usize, hold()).prop_map(|(index, hold)| TimelineEdit::Hold(index, hold)),
    ]
}

fn edit() -> impl Strategy<Value = Edit> {
    let plain = vec![
        Edit::Variant(VariantEdit::Add),
        Edit::Variant(VariantEdit::Remove),
        Edit::RemoveFight,
        Edit::Enemies(EnemyEdit::MovesFromScript),
        Edit::RemoveGoal("Learnable".into()),
        Edit::AddGoals(drill().goals),
        Edit::AddFight(Fight::new("Gate", 1.0)),
        Edit::AddFight(drill().fights.remove(0)),
        Edit::Waive(3, true),
        Edit::AddFight(Fight::against("Knight")),
        Edit::RemoveRule(Param::RegenDelay),
        Edit::Variant(VariantEdit::Group("Shield".into())),
        Edit::Variant(VariantEdit::Scale(Factor::EnemySpeed, 2.0)),
    ];
    prop_oneof![
        6 => timeline_edit().prop_map(Edit::Timeline),
        2 => (select(Param::ALL.to_vec()), amount()).prop_map(|(key, amount)| Edit::value(key, amount)),
        1 => select(vec![0, 1, 30, 144]).prop_map(Edit::TickRate),
        1 => name().prop_map(|name| Edit::Fight(FightSetting::Name(name))),
        1 => name().prop_map(|name| Edit::Variant(VariantEdit::Rename(name))),
        1 => amount().prop_map(|seconds| Edit::Fight(FightSetting::Number("duration", Some(seconds)))),
        3 => select(plain),
    ]
}

fn play() -> impl Strategy<Value = PlayAction> {
    use PlayAction::*;
    let plain = vec![PlayOrPause, StartTake, EndTake, KeepTake, LoseFocus, SaveTiming, Turn(1), SetLooping(true)];
    prop_oneof![
        3 => select(plain),
        3 => Just(Elapse(0.25)),
        1 => any::<bool>().prop_map(Button),
        1 => any::<bool>().prop_map(|forwards| StepHit { forwards }),
        1 => any::<bool>().prop_map(|forwards| StepHold { forwards }),
        1 => select(vec![Seek(100), Seek(u32::MAX), PlayFrom(u32::MAX), StepTicks(-5), StepTicks(i32::MAX)]),
    ]
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    let item = prop_oneof![(0..5_usize).prop_map(Item::Attack), (0..4_usize).prop_map(Item::Hold)];
    let history = vec![Undo, Redo, FinishGesture, CancelGesture, Copy, KeepRunAsHolds, KeepRunAsScript];
    let views = vec![
        PinBaseline,
        SwapBaseline,
        ClearBaseline,
        CompareWithBundled(4),
        ShowVariants(Vec::new()),
        ShowRun(Player::Average, 7),
        ShowWorkspace(Workspace::Tune),
        ShowWorkspace(Workspace::Enemies),
        ShowWorkspace(Workspace::Play),
        ShowWorkspace(Workspace::Review),
        ShowSubject(Subject::Fight),
        ShowSubject(Subject::Check(12)),
        ShowSubject(Subject::Example(Mistake::Behind)),
        SetMistake(Some(Mistake::SameTick)),
        ShowPlayer(Player::Novice, Pick::Worst),
        ShowPlayer(Player::Script, Pick::Typical),
    ];
    prop_oneof![
        6 => edit().prop_map(Edit),
        3 => edit().prop_map(Adjust),
        3 => btree_set(item, 0..4).prop_map(Select),
        4 => select(history),
        3 => select(views),
        1 => (0..4_usize).prop_map(ShowFight),
        4 => play().prop_map(Play),
    ]
}

fn undo_all(editor: &mut Editor) -> String {
    editor.perform(Action::FinishGesture);
    while editor.document.undo_label().is_some() {
        editor.perform(Action::Undo);
    }
    write::tuning(editor.document.tuning(), Format::Ron)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_actions_keep_the_document_valid_and_undo_to_the_same_bytes(actions in vec(action(), 0..60)) {
        let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::new(None, Arc::new(|| ())));
        let (path, saved) = (folder.path().join("drill.tuning.ron"), write::tuning(&drill(), Format::Ron));
        std::fs::write(&path, &saved).unwrap();
        editor.perform(FileAction::Chosen { purpose: Purpose::Open, path, asked: true }.into());
        for action in actions {
            editor.perform(action);
            editor.poll();
            prop_assert!(validate(editor.document.tuning()).is_ok());
            prop_assert!(editor.focus.selection.iter().all(|item| item.is_in(editor.replay.fight())));
            prop_assert!(editor.clock().tick() <= editor.replay.trace.last_tick);
        }
        prop_assert_eq!(undo_all(&mut editor), saved);
        prop_assert!(!editor.document.is_unsaved());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(3) })]

    #[test]
    fn whatever_the_actions_leave_can_be_drawn(actions in vec(action(), 100)) {
        let tuning = drill_with(|tuning| tuning.runs = 2);
        let mut user = User::with(&tuning);
        for action in actions {
            user.app().editor.perform(action);
            user.frame([]);
            user.harness.check_accessibility();
        }
        let editor = &mut user.app().editor;
        prop_assert_eq!(undo_all(editor), write::tuning(&tuning, Format::Ron));
    }
}
