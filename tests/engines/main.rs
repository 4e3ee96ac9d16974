mod c_presets;
mod commands;
mod exports;
mod install;
mod vectors;
