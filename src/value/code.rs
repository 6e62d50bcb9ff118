//! The one-byte code of a value, in memory and on disk. Codes are ordered as their values are.
//!
//! A draw is 0, a win in `d` plies is `126 - d`, and a loss is the negative of that. A depth past
//! 124 has the code 1 or -1, and is listed beside the bytes.

use crate::Value;

/// The code of a win in no plies.
pub const WON: i8 = 126;

/// The magnitude of the codes that stand for any greater depth.
pub const DEEP: i8 = 1;

/// The code of a value.
#[inline]
pub fn encode(value: Value) -> i8 {
    let depth = value.plies().min((WON - DEEP) as u32);
    (value.outcome() as i8 - 1) * (WON - depth as i8)
}

/// Whether a code's depth is listed beside the bytes.
#[inline]
pub fn is_deep(code: i8) -> bool {
    code.unsigned_abs() == DEEP as u8
}

/// A deep code gives a value that lacks its depth.
#[inline]
pub fn decode(code: i8) -> Value {
    static VALUES: [Value; 256] = {
        let mut values = [Value::DRAW; 256];
        let mut code = DEEP;
        while code <= WON {
            let depth = if code == DEEP { u32::MAX } else { (WON - code) as u32 };
            values[code as usize] = Value::win(depth);
            values[-code as u8 as usize] = Value::loss(depth);
            code += 1;
        }
        values
    };
    VALUES[usize::from(code as u8)]
}
