mod progress;
mod reloading;
mod unproved;
