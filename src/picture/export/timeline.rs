//! Which instants of a game become the frames of a GIF, and how long each is shown.

use super::layout::Layout;

/// In hundredths of a second, as a GIF counts time.
const FRAME_TIME: u16 = 6;
const OPENING_TIME: u16 = 100;
const CLOSING_TIME: u16 = 250;

/// About the window's three turns a second.
const FRAMES_A_TURN: usize = 6;
/// With fewer than this a glide is only a blur, so each frame shows a whole turn.
const FEWEST_FRAMES_A_TURN: usize = 3;
const ENDING_FRAMES: u8 = 15;

/// The moves get as many frames as the two budgets below allow, within these bounds.
const FRAME_LIMITS: (usize, usize) = (24, 300);
/// Pixels over all frames decide the time taken, and characters over all frames the file's size.
const MOST_PIXELS: usize = 160_000_000;
const MOST_FIGURES: usize = 6000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Instant {
    pub(super) turn: f64,
    /// Seconds since the turn was over.
    pub(super) rest: f32,
    pub(super) shown_for: u16,
}

pub(super) fn instants(turns: usize, figures: usize, layout: &Layout) -> Vec<Instant> {
    let most = (MOST_PIXELS / (layout.width * layout.height)).min(MOST_FIGURES / figures);
    let most = most.clamp(FRAME_LIMITS.0, FRAME_LIMITS.1);
    let frame = |turn, rest| Instant { turn, rest, shown_for: FRAME_TIME };
    let mut instants = vec![Instant { shown_for: OPENING_TIME, ..frame(0.0, f32::INFINITY) }];
    let each = (most / turns.max(1)).min(FRAMES_A_TURN);
    if each >= FEWEST_FRAMES_A_TURN {
        instants.extend((1..=turns * each).map(|count| frame(count as f64 / each as f64, 0.0)));
    } else {
        let stride = turns.div_ceil(most);
        // Fewer frames are each shown for longer, up to the usual time of a turn.
        let shown_for = FRAME_TIME * (FRAME_LIMITS.1 * stride / turns).min(FRAMES_A_TURN) as u16;
        // Rested enough that no wound flashes, which at this pace would strobe.
        let whole = |turn: usize| Instant { shown_for, ..frame(turn as f64, 1.0) };
        instants.extend((stride..turns).step_by(stride).map(whole));
    }
    let resting = |count: u8| frame(turns as f64, f32::from(u16::from(count) * FRAME_TIME) / 100.0);
    instants.extend((1..ENDING_FRAMES).map(resting));
    instants.push(Instant { shown_for: CLOSING_TIME, ..frame(turns as f64, f32::INFINITY) });
    instants
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Size;

    #[test]
    fn any_game_runs_forwards_from_its_start_to_its_end_in_half_a_minute() {
        for (width, figures) in [(400, 1), (800, 300), (4096, 1)] {
            let layout = Layout::new(Size { width: 20, height: 10 }, width);
            for turns in [0, 1, 50, 51, 100, 101, 150, 300, 301, 8_000_000] {
                let instants = instants(turns, figures, &layout);
                let passed: Vec<usize> = instants.iter().map(|it| it.turn as usize).collect();
                assert!(passed.is_sorted() && passed[0] == 0 && passed.last() == Some(&turns));
                assert!(instants.iter().map(|it| it.shown_for).sum::<u16>() < 3000, "{turns}");
            }
        }
    }
}
