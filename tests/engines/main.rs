mod commands;
mod exports;
mod install;
mod vectors;
