//! A utility as Java prints a `float`, and the `f64` that this text reads as.
//!
//! The digits are `zmij`'s: the fewest that identify the float. Like Java, and unlike Rust's standard library, it
//! rounds a tie to the even digit.

/// The number that the text of `value` stands for.
#[inline]
pub(super) fn widen(value: f32) -> f64 {
    // Shallow searches give whole sixteenths, of which the small ones are spelled in full.
    let sixteenths = 16.0 * value;
    if f32::from(sixteenths as i16) == sixteenths { value.into() } else { read_back(value) }
}

fn read_back(value: f32) -> f64 {
    zmij::Buffer::new().format(value).parse().expect("a float's own text")
}

/// Appends text such as `3.0`, `-1.9900684` or `9.765625E-4`.
pub(super) fn write(value: f32, text: &mut Vec<u8>) {
    // Java writes these without an exponent, and `zmij` spells them alike.
    if value == 0.0 || (1e-3..1e7).contains(&value.abs()) {
        text.extend_from_slice(zmij::Buffer::new().format_finite(value).as_bytes());
    } else {
        text.extend_from_slice(scientific(value).as_bytes());
    }
}

/// Java's spelling with an exponent, which always has a digit after the point.
fn scientific(value: f32) -> String {
    let text = format!("{:E}", widen(value));
    match text.split_once('E') {
        Some((digit, exponent)) if !digit.contains('.') => format!("{digit}.0E{exponent}"),
        _ => text.replace("inf", "Infinity"),
    }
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
        for spelled in plain.into_iter().chain(["9.765625E-4", "-1.0E-4", "1.0E7", "1.5E-20", "-Infinity"]) {
            assert_eq!(text(spelled.parse().unwrap()), spelled);
        }
    }

    #[test]
    fn sixteenths_are_what_their_text_reads_as() {
        for value in (-40_000..40_000).map(|sixteenths| sixteenths as f32 / 16.0).chain([-0.0]) {
            assert_eq!(widen(value).to_bits(), read_back(value).to_bits(), "{value}");
        }
    }

    #[test]
    fn a_tie_goes_to_the_even_digit() {
        assert_eq!(text(1.0 + 1.0 / 256.0), "1.0039062");
        assert_eq!(text(1.0 / 4096.0), "2.4414062E-4");
    }

    #[test]
    fn floats_of_every_size_keep_the_text_and_number_that_stored_datasets_have() {
        let mut bytes = Vec::new();
        for value in (0..200_000u32).map(|index| f32::from_bits(index.wrapping_mul(0x9e37_79b1))) {
            write(value, &mut bytes);
            bytes.extend(format!(" {}\n", widen(value)).bytes());
        }
        assert_eq!(crc32fast::hash(&bytes), 0xcb7c_be83);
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
