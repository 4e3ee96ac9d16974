mod extras;
mod no_std;
mod presets;
mod properties;
mod rules;
mod saves;
