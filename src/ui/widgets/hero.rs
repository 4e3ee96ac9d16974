//! The hero's actions, each of which can be given, taken away and tuned.

use eframe::egui::Ui;

use super::{Form, strong};
use crate::editor::Edit;
use crate::model::{Address, Dodge, Heal, Hero, HeroAttack, Numbers, Part, Row, Tuning};
use crate::ui::view::Pane;

/// Each of `places` takes its share of the four actions. Only the `chosen` numbers are shown.
/// Returns the number that is being pressed.
pub fn hero_form(places: &mut [Ui], pane: &mut Pane, label_width: f32, chosen: fn(&Row) -> bool) -> Option<Address> {
    let tuning = pane.editor.document.tuning();
    let mut hero: Hero = tuning.hero;
    let own = Form::new(1, label_width).numbers(&mut places[places.len() - 1], pane, &mut hero, chosen);
    let pressed = own.and_then(|key| Part::Hero.address(key));
    let mut actions = Actions { places, pane, label_width, chosen, shown: 0, pressed };
    actions.show(&Part::Light, &mut hero.light, HeroAttack::LIGHT);
    actions.show(&Part::Heavy, &mut hero.heavy, HeroAttack::HEAVY);
    actions.show(&Part::Dodge, &mut hero.dodge, Dodge::default());
    actions.show(&Part::Heal, &mut hero.heal, Heal::default());
    let pressed = actions.pressed;
    if hero != tuning.hero {
        pane.act(Edit::Rewrite("Hero", Box::new(Tuning { hero, ..Tuning::clone(tuning) })));
    }
    pressed
}

struct Actions<'a, 'b> {
    places: &'a mut [Ui],
    pane: &'a mut Pane<'b>,
    label_width: f32,
    chosen: fn(&Row) -> bool,
    shown: usize,
    pressed: Option<Address>,
}

impl Actions<'_, '_> {
    fn show<T: Numbers>(&mut self, part: &Part, action: &mut Option<T>, usual: T) {
        let (ui, title) = (&mut self.places[self.shown % self.places.len()], part.title());
        self.shown += 1;
        let (mut has_it, label) = (action.is_some(), strong(ui, &title));
        if ui.checkbox(&mut has_it, label).changed() {
            *action = has_it.then_some(usual);
        }
        if let Some(action) = action {
            let key = Form::new(1, self.label_width).about(&title).numbers(ui, self.pane, action, self.chosen);
            self.pressed = key.and_then(|key| part.address(key)).or(self.pressed.take());
        }
    }
}
