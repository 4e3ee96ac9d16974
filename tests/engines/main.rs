mod exports;
mod install;
mod vectors;
