//! A utility as Java prints a `float`, and the `f64` that this text reads as.

use std::io::Write;

/// The powers of ten that an `f64` holds exactly.
const POWERS: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10.0 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The fewest digits that identify `size`, perhaps with zeros after them, and how many follow the point.
///
/// The standard library is several times slower, and rounds a tie up where Java rounds it to even.
#[inline]
fn shortest(size: f32) -> Option<(f64, usize)> {
    if !(1e-12..1e7).contains(&size) {
        return (size == 0.0).then_some((0.0, 0));
    }
    // At most six digits at first: any shorter decimal shows among those, with zeros after it.
    let binary_exponent = (size.to_bits() >> 23) as i32 - 126;
    let first = (5 - ((binary_exponent * 1234) >> 12)).max(0) as usize;
    (first..POWERS.len()).find_map(|places| {
        // An `f64` this large has no fraction, so the sum rounds to even without a call to the maths library.
        const WHOLE: f64 = (1u64 << 52) as f64;
        let digits = f64::from(size) * POWERS[places] + WHOLE - WHOLE;
        ((digits / POWERS[places]) as f32 == size).then_some((digits, places))
    })
}

/// The number that the text of `value` stands for.
#[inline]
pub(super) fn widen(value: f32) -> f64 {
    match shortest(value.abs()) {
        Some((digits, places)) => (digits / POWERS[places]).copysign(value.into()),
        None => value.to_string().parse().expect("a float's own text"),
    }
}

/// Appends text such as `3.0`, `-1.9900684` or `9.765625E-4`.
pub(super) fn write(value: f32, text: &mut Vec<u8>) {
    let size = value.abs();
    let Some((digits, places)) = shortest(size).filter(|_| size == 0.0 || size >= 1e-3) else {
        let scientific = format!("{:E}", widen(value)).replace("inf", "Infinity");
        let whole = scientific.split_once('E').filter(|(digits, _)| !digits.contains('.'));
        let written = match whole {
            Some((digit, exponent)) => write!(text, "{digit}.0E{exponent}"),
            None => text.write_all(scientific.as_bytes()),
        };
        return written.expect("a vector takes any bytes");
    };
    let (mut digits, mut places) = if places == 0 { (10 * digits as u64, 1) } else { (digits as u64, places) };
    while places > 1 && digits % 10 == 0 {
        (digits, places) = (digits / 10, places - 1);
    }
    let mut letters = [b'0'; 24];
    let mut start = letters.len();
    while digits > 0 {
        start -= 1;
        letters[start] += (digits % 10) as u8;
        digits /= 10;
    }
    let point = letters.len() - places;
    text.extend(value.is_sign_negative().then_some(b'-'));
    text.extend_from_slice(&letters[start.min(point - 1)..point]);
    text.push(b'.');
    text.extend_from_slice(&letters[point..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(value: f32) -> String {
        let mut text = Vec::new();
        write(value, &mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn it_spells_as_java_does() {
        let plain = ["3.0", "0.0", "-112.0", "-1.9900684", "0.001", "0.5", "9999999.0", "NaN"];
        for spelled in plain.into_iter().chain(["9.765625E-4", "-1.0E-4", "1.0E7", "1.5E-20"]) {
            assert_eq!(text(spelled.parse().unwrap()), spelled);
        }
    }

    #[test]
    fn a_tie_goes_to_the_even_digit() {
        assert_eq!(text(1.0 + 1.0 / 256.0), "1.0039062");
        assert_eq!(text(1.0 / 4096.0), "2.4414062E-4");
    }

    #[test]
    fn the_text_is_as_short_as_the_standard_one_and_reads_back() {
        let digits = |text: &str| text.split('E').next().unwrap().replace(['.', '-'], "").trim_matches('0').len();
        for value in (1e-14f32.to_bits()..1e9f32.to_bits()).step_by(4099).map(f32::from_bits) {
            let ours = text(-value);
            assert_eq!((ours.parse(), ours.parse()), (Ok(-value), Ok(widen(-value))), "{ours}");
            assert_eq!(digits(&ours), digits(&format!("{value:E}")), "{ours}");
        }
    }
}
