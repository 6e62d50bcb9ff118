//! A seeded random order of the numbers below a bound, which takes no memory.

/// A Feistel network over the next power of two, applied again until the result is in range.
pub(crate) struct Shuffle {
    len: u64,
    /// The two halves of a number: which bits a round changes, and which it reads.
    halves: [u64; 2],
    keys: [u64; 8],
}

impl Shuffle {
    pub fn new(len: u64, seed: u64) -> Self {
        // A network of very few bits favours some orders.
        let bits = (len.max(256) - 1).bit_width();
        let (all, low) = (u64::MAX >> (64 - bits), (1 << (bits / 2)) - 1);
        let keys = std::array::from_fn(|round| mix(mix(seed).wrapping_add(round as u64)));
        Self { len, halves: [low, all ^ low], keys }
    }

    /// The number that comes at `turn` in the order.
    pub fn number_at(&self, turn: u64) -> u64 {
        self.walk(turn, 0..self.keys.len())
    }

    /// The inverse of [`number_at`](Self::number_at).
    pub fn turn_of(&self, number: u64) -> u64 {
        self.walk(number, (0..self.keys.len()).rev())
    }

    #[inline]
    fn walk(&self, mut number: u64, rounds: impl Iterator<Item = usize> + Clone) -> u64 {
        loop {
            for round in rounds.clone() {
                let changed = self.halves[round % 2];
                number ^= mix(number & !changed ^ self.keys[round]) & changed;
            }
            if number < self.len {
                return number;
            }
        }
    }
}

/// SplitMix64's output function. It is spelled out so that no upgrade changes a seed's sample.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
