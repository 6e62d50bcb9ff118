//! Get Even: take counters from an odd pile, and end with an even number of them.

use super::misere::beaten;
use crate::Outcome;
use crate::catalogue::{Entry, Family, suffix, within};
use crate::game::{Action, Costs, Indexing, Notation, Picture, Place, Rules};
use crate::text::quoted;
use crate::text::unquoted;

const USUAL_TAKE: u32 = 4;

/// The tables `get-even-*`.
pub const GET_EVEN: Entry<GetEven> = Entry {
    family: Family {
        name: "get-even",
        summary: "take from a pile, and end with an even number",
        sizes: "an odd pile, up to 99999",
        variants: &["misere", "takeK"],
        example: "get-even-27",
    },
    build: |spec| {
        let pile = spec.length(1..=99_999)?;
        if pile % 2 == 0 {
            return Err("the pile must be odd, so that just one player ends even".into());
        }
        let most = within("the K of -takeK", spec.variant("takeK").unwrap_or(USUAL_TAKE), 1..=255)?;
        Ok(GetEven { pile, most, misere: spec.has("misere") })
    },
};

/// The game in one size and variant.
pub struct GetEven {
    pile: u32,
    /// The most counters that a move takes.
    most: u32,
    misere: bool,
}

/// The whole is odd, so the opponent's parity follows from these two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pile: u32,
    mover_odd: bool,
}

impl Position {
    fn opponent_odd(self) -> bool {
        (self.pile % 2 == 1) == self.mover_odd
    }

    fn index(self) -> u64 {
        u64::from(self.pile) * 2 + u64::from(self.mover_odd)
    }
}

impl Rules for GetEven {
    type Position = Position;

    fn start(&self) -> Position {
        Position { pile: self.pile, mover_odd: false }
    }

    fn ending(&self, position: Position) -> Option<Outcome> {
        let odd_hand = beaten(self.misere);
        let outcome = if position.mover_odd { odd_hand } else { odd_hand.reversed() };
        (position.pile == 0).then_some(outcome)
    }

    fn children(&self, position: Position, mut visit: impl FnMut(Position)) {
        for taken in 1..=self.most.min(position.pile) {
            visit(Position { pile: position.pile - taken, mover_odd: position.opponent_odd() });
        }
    }
}

impl Notation for GetEven {
    fn name(&self) -> String {
        let take = suffix(self.most != USUAL_TAKE, &format!("take{}", self.most));
        format!("get-even-{}{}{take}", self.pile, suffix(self.misere, "misere"))
    }

    fn parse(&self, text: &str) -> Result<Position, String> {
        let is_break = |c: char| c.is_whitespace() || matches!(c, '_' | ',' | '/');
        let mut words = unquoted(text).split(is_break).filter(|word| !word.is_empty());
        let [Some(first), Some(second), Some(third), None] = [(); 4].map(|()| words.next()) else {
            return Err("a position is the pile, the mover's parity and the opponent's".into());
        };
        // Morrill writes the pile last.
        let pile_last = is_odd(first).is_ok() && is_odd(third).is_err();
        let (pile, hands) =
            if pile_last { (third, [first, second]) } else { (first, [second, third]) };
        let pile = pile.parse().ok().filter(|&pile| pile <= self.pile).ok_or_else(|| {
            format!("the pile is a number from 0 to {}, not {}", self.pile, quoted(pile))
        })?;
        let position = Position { pile, mover_odd: is_odd(hands[0])? };
        if is_odd(hands[1])? != position.opponent_odd() {
            let (taken, hands) = (self.pile - pile, ["the same parity", "different parities"]);
            let hands = hands[taken as usize % 2];
            return Err(format!("a pile of {pile} means {taken} taken, so the hands have {hands}"));
        }
        if position.index() >= self.positions() {
            return Err("nothing has been taken yet, so both hands are even".into());
        }
        Ok(position)
    }

    fn write(&self, position: Position, out: &mut String) {
        out.push_str(&position.pile.to_string());
        for odd in [position.mover_odd, position.opponent_odd()] {
            out.extend([" ", parity(odd)]);
        }
    }

    fn moves(&self, parent: Position, mut visit: impl FnMut(Position, &dyn Fn() -> Action)) {
        self.children(parent, |child| {
            let taken = parent.pile - child.pile;
            visit(child, &|| Action::at(taken.to_string(), taken as usize - 1));
        });
    }

    fn after_pass(&self, position: Position) -> Option<Position> {
        Some(Position { mover_odd: position.opponent_odd(), ..position })
    }

    fn rules(&self) -> String {
        format!(
            "Take 1 to {} counters from the pile and keep them. When the pile is empty, the \
             player who holds an {} number wins.",
            self.most,
            parity(self.misere),
        )
    }

    fn picture(&self, position: Position) -> Picture {
        let mut picture = Picture::pile(position.pile, self.most);
        let hands = [position.mover_odd, position.opponent_odd()];
        picture.hands = Some(hands.map(|odd| format!("an {} number", parity(odd))));
        let reason = format!("The pile is empty, and the {} hand wins", parity(self.misere));
        picture.ended(self.ending(position).and(Some(reason)), 0)
    }
}

fn parity(odd: bool) -> &'static str {
    if odd { "odd" } else { "even" }
}

fn is_odd(word: &str) -> Result<bool, String> {
    let is = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    match (is(["odd", "o"]), is(["even", "e"])) {
        (false, false) => Err(format!("a hand is `even` or `odd`, not {}", quoted(word))),
        (odd, _) => Ok(odd),
    }
}

impl Indexing for GetEven {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;
    const FOLDS_ONLY_COLOURS: bool = true;

    fn positions(&self) -> u64 {
        self.start().index() + 1
    }

    fn locate(&self, position: Position) -> Place {
        Place::Stored(position.index())
    }

    fn position(&self, index: u64) -> Position {
        Position { pile: (index / 2) as u32, mover_odd: index % 2 == 1 }
    }

    fn parents(&self, position: Position, visit: impl FnMut(u64)) {
        let parent = |pile| Position { pile, mover_odd: (pile % 2 == 1) == position.mover_odd };
        let indices =
            (position.pile + 1..=position.pile + self.most).map(|pile| parent(pile).index());
        indices.filter(|&index| index < self.positions()).for_each(visit);
    }

    fn costs(&self) -> Costs {
        // Values and depths come round in a short period.
        Costs { bits_per_position: 0.1, ..Costs::default() }
    }
}
