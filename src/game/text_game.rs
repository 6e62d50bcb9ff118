//! A game whose positions are strings, and whose code may fail, as a script's does.

use crate::text::{LONGEST_TEXT, quoted};
use crate::{Error, Outcome, Result};
use foldhash::{HashSet, HashSetExt};

/// The most moves that a position may have.
const MOST_MOVES: usize = u16::MAX as usize;

/// With more moves, the bit filter for repeated names would take quadratic time.
const MAX_MOVES_FOR_BIT_FILTER: usize = 128;

/// Rules over strings, which are taken letter for letter. The library finds every position that
/// play reaches, and stores them with the table.
///
/// A failure of the game's own code is an [`Error::GameFailed`]. It passes through a probe by
/// unwinding, so a program that is built with `panic = "abort"` ends there.
pub trait TextGame: Send + Sync + 'static {
    /// The table's name, of lower-case letters, digits and hyphens.
    fn name(&self) -> &str;

    /// The rules in a few sentences, for a player.
    fn rules(&self) -> &str {
        ""
    }

    /// The one or two lower-case letters of the pieces, if each position begins with a board as
    /// [`Grid::write`](super::Grid::write) gives it. The game then has a picture, in which a move
    /// may be named after its cells, and a final ` w` or ` b` is the side to move.
    fn symbols(&self) -> &str {
        ""
    }

    /// Pins a version of the rules, as [`Rules::rules_version`](super::Rules::rules_version) does.
    fn rules_version(&self) -> Option<&str> {
        None
    }

    /// The position if the mover could pass, for finding zugzwangs.
    ///
    /// # Errors
    /// The game's code fails.
    fn after_pass(&self, _position: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// The position that play begins from.
    fn start(&self) -> &str;

    /// Tells `turn` the position's ending, or else its moves. While a table is generated, it is
    /// called once for each position, on the caller's thread.
    ///
    /// # Errors
    /// `turn` refuses a move, or the game's code fails.
    fn describe(&self, position: &str, turn: &mut Turn) -> Result<()>;

    /// Runs `work`, which describes many positions. An interpreter can take its lock here, once.
    fn hold(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        work()
    }
}

/// A position's ending, or else its moves.
#[derive(Default)]
pub struct Turn {
    /// The result for the side to move, if the game is over.
    pub ending: Option<Outcome>,
    texts: String,
    /// Where each move's name begins in `texts`, where its child begins, and where that ends.
    moves: Vec<[u32; 3]>,
}

impl Turn {
    /// Adds a move from `position`.
    ///
    /// # Errors
    /// The moves, the name or the child are past their limit.
    #[inline]
    pub fn add(&mut self, position: &str, name: &str, child: &str) -> Result<()> {
        if name.len().max(child.len()) > LONGEST_TEXT {
            check_move(position, name, child)?;
        } else if self.moves.len() == MOST_MOVES {
            return Err(bad_moves(position, format!("more than {MOST_MOVES} moves")));
        }
        let (start, middle) = (self.texts.len(), self.texts.len() + name.len());
        self.texts.push_str(name);
        self.texts.push_str(child);
        self.moves.push([start, middle, self.texts.len()].map(|at| at as u32));
        Ok(())
    }

    /// Becomes the turn at `position`.
    pub(crate) fn ask(&mut self, game: &dyn TextGame, position: &str) -> Result<()> {
        self.ask_unchecked(game, position).and_then(|()| self.check(position))
    }

    #[inline]
    pub(crate) fn ask_unchecked(&mut self, game: &dyn TextGame, position: &str) -> Result<()> {
        self.ending = None;
        self.texts.clear();
        self.moves.clear();
        game.describe(position, self)?;
        if self.ending.is_some() {
            self.moves.clear();
        }
        Ok(())
    }

    /// Fails unless play can go on or is over, and all the text could be typed.
    #[inline]
    pub(crate) fn check(&self, position: &str) -> Result<()> {
        if self.ending.is_none() && self.moves.is_empty() {
            return Err(bad_moves(position, "no move, so `ending` must give its result".into()));
        }
        let is_word =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| !matches!(byte, b' ' | b','));
        let is_ascii = |so_far, byte| so_far & matches!(byte, b' '..=b'~');
        if !(self.texts.bytes().fold(true, is_ascii) && self.names().all(is_word)) {
            let mut moves = self.names().zip(self.children());
            moves.try_for_each(|(name, child)| check_move(position, name, child))?;
        }
        let repeated = self.repeated_name().map(quoted);
        repeated.map_or(Ok(()), |name| Err(bad_moves(position, format!("two moves called {name}"))))
    }

    #[inline]
    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.moves.iter().map(|&[start, end, _]| &self.texts[start as usize..end as usize])
    }

    #[inline]
    pub(crate) fn children(&self) -> impl ExactSizeIterator<Item = &str> {
        self.moves.iter().map(|&[_, start, end]| &self.texts[start as usize..end as usize])
    }

    /// Among few moves, a name is compared with the earlier ones only if one of them has its 10-bit hash.
    #[inline]
    fn repeated_name(&self) -> Option<&str> {
        if self.moves.len() > MAX_MOVES_FOR_BIT_FILTER {
            let mut seen = HashSet::with_capacity(self.moves.len());
            return self.names().find(|&name| !seen.insert(name));
        }
        let mut seen = [0u64; 16];
        let repeats = |&(at, name): &(usize, &str)| {
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b9);
            let hash = name.bytes().fold(0, mix) >> 22;
            let (word, bit) = (&mut seen[hash as usize / 64], 1 << (hash % 64));
            std::mem::replace(word, *word | bit) & bit != 0
                && self.names().take(at).any(|earlier| earlier == name)
        };
        self.names().enumerate().find(repeats).map(|(_, name)| name)
    }
}

/// The start, if it can be a position.
pub(crate) fn checked_start(game: &dyn TextGame) -> Result<&str> {
    let start = game.start();
    let refuse = |fault| Error::BadGame(format!("`start` gives {}, {fault}", quoted(start)));
    position_fault(start).map(refuse).map_or(Ok(start), Err)
}

fn position_fault(text: &str) -> Option<String> {
    if text.len() > LONGEST_TEXT {
        return Some(format!("which is longer than {LONGEST_TEXT} bytes"));
    }
    let fault = "but a position is one line, without tabs or other control characters";
    text.contains(char::is_control).then(|| fault.into())
}

fn check_move(position: &str, name: &str, child: &str) -> Result<()> {
    let parts_names = |c: char| c == ',' || c.is_whitespace() || c.is_control();
    let what = if !(1..=LONGEST_TEXT).contains(&name.len()) || name.contains(parts_names) {
        format!(
            "a move called {}, but a name is one word of 1 to {LONGEST_TEXT} bytes, without spaces \
             or commas",
            quoted(name)
        )
    } else if let Some(fault) = position_fault(child) {
        format!("the position {}, {fault}", quoted(child))
    } else {
        return Ok(());
    };
    Err(bad_moves(position, what))
}

#[cold]
fn bad_moves(position: &str, what: String) -> Error {
    Error::BadGame(format!("`moves` of {} gives {what}", quoted(position)))
}
