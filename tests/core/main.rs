//! Tests of everything that runs without the game engine.

mod solver;
