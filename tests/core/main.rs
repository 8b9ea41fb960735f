//! Tests of everything that runs without the game engine.

mod analysis;
mod check;
mod commands;
mod compare;
mod generate;
mod judges;
mod levels;
mod loading;
mod program;
mod rules;
mod solver;
