//! A game in which only some moves change the side to move is refused by every solver.

use backsolve::game::{Indexing, Keyed, Notation, Place, Rules, Side};
use backsolve::solve::{Options, generate, generate_keyed};
use backsolve::{Error, Outcome};
use tempfile::tempdir;

const HEAP_SIZE: u32 = 20;

/// Each move takes one counter. `keeps_side` is given the heap size before the move.
struct Countdown {
    declares_side: bool,
    keeps_side: fn(u32) -> bool,
}

impl Rules for Countdown {
    type Position = (u32, Side);

    fn start(&self) -> (u32, Side) {
        (HEAP_SIZE, Side::White)
    }

    fn ending(&self, (heap, _): (u32, Side)) -> Option<Outcome> {
        (heap == 0).then_some(Outcome::Loss)
    }

    fn children(&self, (heap, side): (u32, Side), mut visit: impl FnMut((u32, Side))) {
        visit((heap - 1, if (self.keeps_side)(heap) { side } else { side.other() }));
    }
}

impl Notation for Countdown {
    fn name(&self) -> String {
        "countdown".into()
    }

    fn parse(&self, text: &str) -> Result<(u32, Side), String> {
        let (heap, side) = text.split_once(' ').unwrap();
        Ok((heap.parse().unwrap(), if side == "w" { Side::White } else { Side::Black }))
    }

    fn write(&self, (heap, side): (u32, Side), out: &mut String) {
        out.push_str(&format!("{heap} {}", ["w", "b"][side as usize]));
    }

    fn move_name(&self, (heap, _): (u32, Side), _: (u32, Side)) -> String {
        format!("take-{heap}")
    }

    fn side_to_move(&self, (_, side): (u32, Side)) -> Option<Side> {
        self.declares_side.then_some(side)
    }
}

impl Keyed for Countdown {
    type Key = u32;

    fn key(&self, (heap, side): (u32, Side)) -> u32 {
        2 * heap + side as u32
    }

    fn position(&self, key: u32) -> (u32, Side) {
        (key / 2, [Side::White, Side::Black][key as usize % 2])
    }
}

/// It also indexes a heap that is larger than the start's, and so is unreachable.
impl Indexing for Countdown {
    fn positions(&self) -> u64 {
        2 * u64::from(HEAP_SIZE + 2)
    }

    fn locate(&self, position: (u32, Side)) -> Place {
        Place::Stored(self.key(position).into())
    }

    fn position(&self, index: u64) -> (u32, Side) {
        Keyed::position(self, index as u32)
    }

    fn parents(&self, (heap, side): (u32, Side), mut visit: impl FnMut(u64)) {
        if heap <= HEAP_SIZE {
            let side = if (self.keeps_side)(heap + 1) { side } else { side.other() };
            visit(self.key((heap + 1, side)).into());
        }
    }
}

#[track_caller]
fn assert_refused<T>(generated: backsolve::Result<T>, move_name: &str) {
    let Err(Error::BadGame(message)) = generated else { panic!("{:?}", generated.err()) };
    assert!(message.starts_with(&format!("move {move_name:?} from ")), "{message}");
}

#[test]
fn an_extra_turn_is_refused_with_its_move_and_leaves_no_table() {
    for declares_side in [false, true] {
        let tables = tempdir().unwrap();
        let game = Countdown { declares_side, keeps_side: |heap| heap == 7 };
        assert_refused(generate_keyed(&game, &tables, &Options::default()), "take-7");
        assert_refused(generate(&game, &tables, &Options::default()), "take-7");
        assert_eq!(tables.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn an_extra_turn_in_an_unreachable_indexed_position_is_refused() {
    let game = Countdown { declares_side: true, keeps_side: |heap| heap > HEAP_SIZE };
    assert_refused(generate(&game, tempdir().unwrap(), &Options::default()), "take-21");
    generate_keyed(&game, tempdir().unwrap(), &Options::default()).unwrap();
}

#[test]
fn a_side_that_always_or_never_changes_is_accepted() {
    for keeps_side in [|_| false, |_| true] {
        let game = Countdown { declares_side: false, keeps_side };
        generate_keyed(&game, tempdir().unwrap(), &Options::default()).unwrap();
        generate(&game, tempdir().unwrap(), &Options::default()).unwrap();
    }
}
