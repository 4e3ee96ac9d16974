//! A person at the editor, with a folder of their own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{
    Color32, ColorImage, DroppedFile, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role, Vec2,
    ViewportCommand, ViewportEvent, ViewportId, vec2,
};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, HarnessBuilder, Node};
use guardsmith::editor::{Action, Editor, Prompt};
use guardsmith::format::{Format, write};
use guardsmith::host;
use guardsmith::model::{Fight, Metric, Tuning, Values};
use guardsmith::ui::App;
use tempfile::TempDir;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const FILE: &str = "drill.tuning.ron";
/// Only so that a broken test ends.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct User {
    pub harness: Harness<'static, Option<App>>,
    pub folder: Arc<TempDir>,
    pub frame_time: f64,
    pub clipboard: String,
    pub title: String,
    pub closed: bool,
    pub time: f64,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// No test needs the Standard tuning's sweeps, which would take most of its time.
fn without_work(mut app: App) -> App {
    app.editor.perform(Action::CancelWork);
    app
}

pub fn window(width: f32, height: f32) -> HarnessBuilder<Option<App>> {
    Harness::builder().with_size(vec2(width, height)).with_max_steps(1)
}

pub fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

pub fn button_event(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub fn name_of(node: &Node) -> String {
    let node = node.accesskit_node();
    if node.role() == Role::Label { node.value() } else { node.label() }.unwrap_or_default()
}

/// Starting, and what can be seen.
impl User {
    pub fn start_in(folder: Arc<TempDir>, window: HarnessBuilder<Option<App>>) -> Self {
        let data = folder.path().join("data");
        let harness = window.build_ui_state(
            move |ui, app| app.get_or_insert_with(|| without_work(App::new(ui.ctx(), Some(data.clone())))).show(ui),
            None,
        );
        let (clipboard, title) = Default::default();
        Self { harness, folder, frame_time: 1.0 / 60.0, clipboard, title, closed: false, time: 10.0 }
    }

    pub fn start() -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), window(1440.0, 900.0))
    }

    /// A second editor with the same folder and settings.
    pub fn another(&self) -> Self {
        Self::start_in(self.folder.clone(), window(1440.0, 900.0))
    }

    pub fn with(tuning: &Tuning) -> Self {
        Self::with_window(tuning, window(1440.0, 900.0))
    }

    pub fn with_window(tuning: &Tuning, window: HarnessBuilder<Option<App>>) -> Self {
        let mut user = Self::start_in(Arc::new(TempDir::new().unwrap()), window);
        user.write_tuning(FILE, tuning);
        user.drop_file(FILE);
        assert_eq!(user.editor().document_name(), FILE, "{:?}", user.editor().prompt);
        user
    }

    pub fn at_drill() -> Self {
        Self::with(&crate::drill())
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn editor(&self) -> &Editor {
        &self.harness.state().as_ref().unwrap().editor
    }

    pub fn tuning(&self) -> &Tuning {
        self.editor().document.tuning()
    }

    pub fn values(&self) -> Values {
        self.tuning().values
    }

    pub fn fight(&self) -> &Fight {
        self.editor().replay.fight()
    }

    pub fn landings(&self) -> Vec<f64> {
        self.fight().attacks.iter().map(|attack| attack.at).collect()
    }

    pub fn holds(&self) -> Vec<(f64, f64)> {
        self.fight().holds.iter().map(|hold| (hold.from, hold.to)).collect()
    }

    pub fn outcomes(&self) -> Vec<&'static str> {
        self.editor().hits_so_far().iter().map(|hit| hit.outcome.name()).collect()
    }

    pub fn damage(&self) -> f64 {
        (self.editor().replay.trace.totals[Metric::DamageThrough] * 1e6).round() / 1e6
    }

    pub fn tick(&self) -> u32 {
        self.editor().clock().tick()
    }

    pub fn is_untouched(&self) -> bool {
        !self.editor().document.is_unsaved() && self.editor().document.undo_label().is_none()
    }

    /// The title of the question on show, if any.
    pub fn question(&self) -> &str {
        match &self.editor().prompt {
            Some(Prompt::Question { title, .. }) => title,
            _ => "",
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.harness.root().children_recursive().map(|node| name_of(&node)).filter(|name| !name.is_empty()).collect()
    }

    pub fn sees(&self, words: &str) -> bool {
        self.names().iter().any(|name| name.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.sees(words), "no {words:?} among {:?}", self.names());
    }

    /// The control with this name, or with a name that starts so if `name` ends in `*`. Menus and dialogs come last.
    #[track_caller]
    pub fn find(&self, name: &str) -> Node<'_> {
        let fits = |found: String| name.strip_suffix('*').map_or(found == name, |start| found.starts_with(start));
        let named = self.harness.root().children_recursive().filter(|node| fits(name_of(node)));
        let found = named.max_by_key(|node| match node.accesskit_node().role() {
            Role::Label => 0,
            Role::Tab => 1,
            _ => 2,
        });
        let Some(found) = found else { panic!("no {name:?} among {:?}", self.names()) };
        found
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        self.find(name).rect()
    }

    /// A point this far along a slider's rail.
    pub fn on_slider(&self, title: &str, share: f32) -> Pos2 {
        let mut nodes = self.harness.root().children_recursive();
        let slider = nodes.find(|node| node.accesskit_node().role() == Role::Slider && name_of(node) == title);
        slider.unwrap().rect().shrink2(vec2(6.5, 0.0)).lerp_inside(vec2(share, 0.5))
    }

    /// A moment in the timeline's lane of this number. The last is the button's.
    pub fn on_timeline(&self, seconds: f32, row: usize) -> Pos2 {
        let mut lanes = self.harness.root().children_recursive().filter(|node| name_of(node).starts_with("Lane: "));
        lanes.nth(row).unwrap().rect().lerp_inside(vec2(seconds / self.fight().duration as f32, 0.6))
    }
}

/// Time, keys and the pointer.
impl User {
    /// One frame, in which all of `events` arrive.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += self.frame_time;
        self.harness.input_mut().time = Some(self.time);
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text.clone();
            }
        }
        for command in &output.viewport_output[&ViewportId::ROOT].commands {
            match command {
                ViewportCommand::Title(title) => self.title = title.clone(),
                ViewportCommand::Screenshot(callback) => {
                    callback.clone().complete(Arc::new(ColorImage::filled([1440, 900], Color32::GRAY)));
                }
                ViewportCommand::Close => self.closed = true,
                _ => {}
            }
        }
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame([]));
    }

    /// Lets menus and dialogs lay themselves out.
    pub fn look(&mut self) {
        self.frames(2);
        self.harness.check_accessibility();
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.frame([]);
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened; on show: {:?}", self.names());
            std::thread::sleep(Duration::from_millis(40));
            self.frame([]);
        }
        self.look();
    }

    pub fn wait_for_results(&mut self) {
        self.wait_until(|user| !user.editor().is_busy());
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.frame([Event::ModifiersChanged(modifiers), key_event(key, true, modifiers)]);
        self.frame([key_event(key, false, modifiers), Event::ModifiersChanged(Modifiers::NONE)]);
        self.frame([]);
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn undo(&mut self) {
        self.chord(CTRL, Key::Z);
    }

    pub fn save(&mut self) {
        self.chord(CTRL, Key::S);
    }

    pub fn press(&mut self, at: Pos2) {
        self.press_on(|_| at);
    }

    /// Aims again just before pressing, as a result that came in meanwhile may have moved the target.
    fn press_on(&mut self, aim: impl Fn(&Self) -> Pos2) -> Pos2 {
        // A pause, so that two clicks are not a double one.
        if !self.editor().is_running() {
            self.time += 1.0;
        }
        let first = aim(self);
        self.frame([Event::PointerMoved(first)]);
        let at = aim(self);
        let moved = (at != first).then_some(Event::PointerMoved(at));
        self.frame(moved.into_iter().chain([button_event(at, PointerButton::Primary, true)]));
        at
    }

    pub fn move_to(&mut self, at: Pos2) {
        self.frame([Event::PointerMoved(at)]);
    }

    pub fn release(&mut self, at: Pos2) {
        self.frame([button_event(at, PointerButton::Primary, false)]);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.press(at);
        self.release(at);
        self.look();
    }

    pub fn double_click_at(&mut self, at: Pos2) {
        self.press(at);
        self.release(at);
        self.frame([button_event(at, PointerButton::Primary, true)]);
        self.release(at);
        self.look();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        // The top of a row, since its middle may hold a control of its own.
        let top = |area: Rect| area.center_top() + vec2(0.0, (area.height() / 2.0).min(12.0));
        let at = self.press_on(|user| top(user.rect(name)));
        self.release(at);
        self.look();
    }

    /// Scrolls to a control, as Tab would, and clicks it.
    #[track_caller]
    pub fn reach(&mut self, name: &str) {
        self.find(name).scroll_to_me();
        self.time += 1.0;
        self.frames(2);
        self.time += 1.0;
        self.look();
        self.click(name);
    }

    #[track_caller]
    pub fn click_through(&mut self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press(from);
        self.move_to(from.lerp(to, 0.5) + Vec2::X * 7.0);
        self.move_to(to);
        self.release(to);
        self.frame([]);
    }

    /// Replaces a field's text, and stays in it.
    #[track_caller]
    pub fn type_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.retype(text);
    }

    /// Replaces the text of the field that has the keyboard.
    pub fn retype(&mut self, text: &str) {
        let typed = [key_event(Key::Backspace, true, Modifiers::NONE), Event::Text(text.into())];
        self.frame([key_event(Key::A, true, CTRL)].into_iter().chain(typed));
        self.frame([key_event(Key::A, false, CTRL), key_event(Key::Backspace, false, Modifiers::NONE)]);
    }

    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.type_in(field, text);
        self.key(Key::Enter);
    }

    pub fn close_window(&mut self) {
        let viewport = self.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap();
        viewport.events.push(ViewportEvent::Close);
        self.frame([]);
        self.look();
    }
}

/// Files, named from the user's folder.
impl User {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn write_tuning(&self, name: &str, tuning: &Tuning) {
        self.write(name, &write::tuning(tuning, Format::Ron));
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn load(&self, name: &str) -> Tuning {
        host::load_tuning(&self.path(name)).unwrap().tuning
    }

    pub fn set_read_only(&self, name: &str, read_only: bool) {
        let mut permissions = fs::metadata(self.path(name)).unwrap().permissions();
        permissions.set_readonly(read_only);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    pub fn drop_file(&mut self, name: &str) {
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.frame([]);
        self.look();
    }

    /// Answers the dialog that asks for a path.
    #[track_caller]
    pub fn give_path(&mut self, name: &str) {
        self.look();
        assert!(self.find("Path").is_focused());
        self.retype(&self.path(name).to_string_lossy());
        self.key(Key::Enter);
        self.look();
    }

    pub fn open(&mut self, name: &str) {
        self.chord(CTRL, Key::O);
        self.give_path(name);
    }

    pub fn save_as(&mut self, name: &str) {
        self.chord(CTRL | SHIFT, Key::S);
        self.give_path(name);
    }

    pub fn export_to(&mut self, name: &str) {
        self.click_through(&["Export", "Export to a file…"]);
        self.give_path(name);
    }
}
