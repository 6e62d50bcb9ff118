//! Table names: `GAME-SIZE[-VARIANT...]`.

use crate::game::Grid;
use crate::text::{quoted, unquoted};
use crate::{Error, Result};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

const LONGEST_NAME: usize = 100;

/// A game of the catalogue, in all its sizes and variants.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The first word of its tables' names.
    pub name: &'static str,
    /// The game in a few words.
    pub summary: &'static str,
    /// The sizes that can be named, in words.
    pub sizes: &'static str,
    /// Its variants. One that ends in `K` takes a number there, as `takeK` does.
    pub variants: &'static [&'static str],
    /// The name of a small table that is worth playing.
    pub example: &'static str,
}

/// A table name taken apart. A size that is not allowed gives the reason.
#[derive(Debug)]
pub struct Spec {
    /// The game.
    pub family: Family,
    typed: String,
    first: u32,
    second: Option<u32>,
    variants: Vec<(&'static str, u32)>,
    /// The first variant that `build` asked for and that the family does not declare.
    undeclared_variant: OnceLock<String>,
}

impl Spec {
    pub(super) fn parse(typed: &str, families: &[Family]) -> Result<Self> {
        if typed.len() > LONGEST_NAME {
            return Err(Error::BadName(format!("a table name has at most {LONGEST_NAME} bytes")));
        }
        let name = spelled(typed);
        let (game, rest) =
            name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        let game = game.trim_end_matches('-');
        let Some(&family) = families.iter().find(|family| family.name == game) else {
            let advice = match closest(game, families.iter().map(|family| family.name)) {
                Some(near) if rest.is_empty() => format!("did you mean {near}, with a size?"),
                Some(near) => format!("did you mean {}?", quoted(&format!("{near}-{rest}"))),
                None => {
                    let examples = Vec::from_iter(families.iter().map(|family| family.example));
                    format!("examples are {}", examples.join(", "))
                }
            };
            return Err(Error::BadName(format!("{} names no game; {advice}", quoted(typed))));
        };
        Self::parse_rest(typed, family, rest).map_err(|cause| refusal(typed, &cause, family))
    }

    fn parse_rest(typed: &str, family: Family, rest: &str) -> Result<Self, String> {
        let (size, mut rest) = rest.split_once('-').unwrap_or((rest, ""));
        if size.is_empty() {
            return Err("it has no size".into());
        }
        let number = |text: &str| text.parse().map_err(|_| format!("{} is no size", quoted(size)));
        let (first, second) = match size.split_once('x') {
            Some((rows, columns)) => (number(rows)?, Some(number(columns)?)),
            None => (number(size)?, None),
        };
        let mut variants = Vec::new();
        while !rest.is_empty() {
            let found = family.variants.iter().find_map(|&variant| {
                strip_variant(rest, variant).map(|(number, after)| (variant, number, after))
            });
            let Some((variant, number, after)) = found else {
                return Err(match closest(rest, family.variants.iter().copied()) {
                    Some(near) => format!("{} is no variant; did you mean -{near}?", quoted(rest)),
                    None => format!("{} is no variant of {}", quoted(rest), family.name),
                });
            };
            if variants.iter().any(|&(seen, other)| seen == variant && other != number) {
                return Err(format!("-{variant} is given twice"));
            }
            variants.push((variant, number));
            rest = after;
        }
        Ok(Self {
            family,
            typed: typed.into(),
            first,
            second,
            variants,
            undeclared_variant: OnceLock::new(),
        })
    }

    /// The error for a name whose game cannot be built.
    pub(super) fn refuse(&self, cause: &str) -> Error {
        refusal(&self.typed, cause, self.family)
    }

    /// Fails if `build` has asked for a variant that no table name can have.
    pub(super) fn check_requested_variants(&self) -> Result<()> {
        let Some(variant) = self.undeclared_variant.get() else { return Ok(()) };
        let Family { name, variants, .. } = self.family;
        Err(Error::BadGame(format!(
            "`build` asks for the variant {variant:?}, but the family {name} declares {variants:?}"
        )))
    }

    /// The size of a square board, written `N` or `NxN`.
    pub fn side(&self, allowed: RangeInclusive<u32>) -> Result<u32, String> {
        if self.second.is_some_and(|second| second != self.first) {
            return Err("the board must be square".into());
        }
        within("the size", self.first, allowed)
    }

    /// The rows and the columns of a board written `ROWSxCOLUMNS`, or `N` for a square.
    pub fn sides(&self, allowed: RangeInclusive<u32>) -> Result<(u32, u32), String> {
        let side = |cells| within("the size", cells, allowed.clone());
        Ok((side(self.first)?, side(self.second.unwrap_or(self.first))?))
    }

    /// The size of a row or a pile, written `N` or `1xN`.
    pub fn length(&self, allowed: RangeInclusive<u32>) -> Result<u32, String> {
        match (self.first, self.second) {
            (length, None) | (1, Some(length)) => within("the size", length, allowed),
            _ => Err("the size is a single number".into()),
        }
    }

    /// A board written `ROWSxCOLUMNS`, or `N` for a square, and the cells that it may have.
    pub fn rectangle(&self, cells: RangeInclusive<u32>) -> Result<Grid, String> {
        let (rows, columns) = (self.first, self.second.unwrap_or(self.first));
        within("the number of cells", rows.saturating_mul(columns), cells)?;
        Ok(Grid::new(rows, columns))
    }

    /// The number of a variant such as `takeK`, or 0 for a plain one, if the name has it.
    ///
    /// `name` must be spelled as in [`Family::variants`], or building the game fails.
    pub fn variant(&self, name: &str) -> Option<u32> {
        if !self.family.variants.contains(&name) {
            self.undeclared_variant.get_or_init(|| name.into());
        }
        self.variants.iter().find(|(variant, _)| *variant == name).map(|&(_, number)| number)
    }

    /// Whether the name has this variant.
    pub fn has(&self, name: &str) -> bool {
        self.variant(name).is_some()
    }
}

/// A typed name in the letters that a table's has.
pub(super) fn spelled(typed: &str) -> String {
    // A shell completes a table's folder with a slash.
    let name = unquoted(typed).trim_end_matches(['/', '\\']).to_lowercase();
    name.replace(['_', ' ', '–'], "-").replace('è', "e").replace('×', "x")
}

/// `number` if it is allowed, or else a refusal that calls it `what`.
pub fn within(what: &str, number: u32, allowed: RangeInclusive<u32>) -> Result<u32, String> {
    if allowed.contains(&number) {
        return Ok(number);
    }
    Err(format!("{what} must be {} to {}", allowed.start(), allowed.end()))
}

/// A board's size as a name spells it.
pub fn size_name(Grid { rows, columns, .. }: Grid) -> String {
    if rows == columns { rows.to_string() } else { format!("{rows}x{columns}") }
}

/// A variant as a name spells it, or nothing if it is off.
pub fn suffix(on: bool, variant: &str) -> String {
    if on { format!("-{variant}") } else { String::new() }
}

/// The variant's number and the text after it, if `text` begins with the variant.
fn strip_variant<'a>(text: &'a str, variant: &str) -> Option<(u32, &'a str)> {
    let Some(stem) = variant.strip_suffix('K') else {
        let after = text.strip_prefix(variant)?;
        return after.strip_prefix('-').or(after.is_empty().then_some("")).map(|after| (0, after));
    };
    let text = text.strip_prefix(stem)?.trim_start_matches('-');
    let (digits, after) = text.split_once('-').unwrap_or((text, ""));
    Some((digits.parse().ok()?, after))
}

fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|word| (strsim::jaro_winkler(typed, word), word));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn refusal(typed: &str, cause: &str, family: Family) -> Error {
    Error::BadName(format!(
        "bad table name {}: {cause} (example: {})",
        quoted(typed),
        family.example
    ))
}
