mod extras;
mod no_std;
mod parry_rules;
mod presets;
mod properties;
mod recorder;
mod rules;
mod saves;
