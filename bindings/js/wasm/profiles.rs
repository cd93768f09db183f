//! The module for the entry `mime-sniff/profiles`.

use alloc::format;
use alloc::string::String;

use mime_sniff::Sniffer;

use crate::exchange::{Answer, Arguments, CAPACITY, with_arguments, with_bytes};

const PROFILES: [Sniffer; 4] = [Sniffer::STANDARD, Sniffer::EXTENDED, Sniffer::WHATWG_2018, Sniffer::HTML5_2007];

#[unsafe(no_mangle)]
extern "C" fn profile_window() -> usize {
    let window = PROFILES.into_iter().map(Sniffer::window).fold(0, usize::max);
    assert!(window <= CAPACITY);
    window
}

/// Takes a profile.
#[unsafe(no_mangle)]
extern "C" fn sniff(len: usize) -> Answer {
    with_profile(|sniffer, _| Answer::name(with_bytes(len, |bytes| sniffer.sniff(bytes)).as_str()))
}

/// Takes a profile, a context and a `Content-Type`.
#[unsafe(no_mangle)]
extern "C" fn compute(len: usize, no_sniff: bool) -> Answer {
    with_profile(|sniffer, arguments| crate::compute::compute(sniffer, len, no_sniff, arguments))
}

fn with_profile(then: impl FnOnce(Sniffer, Arguments<'_>) -> Answer) -> Answer {
    with_arguments(|mut arguments| {
        let name = arguments.units().map(String::from_utf16_lossy);
        match PROFILES.into_iter().find(|it| it.name() == name.as_deref().unwrap_or(Sniffer::STANDARD.name())) {
            Some(sniffer) => then(sniffer, arguments),
            None => {
                Answer::error(format!("unknown profile, expected one of {}", PROFILES.map(Sniffer::name).join(", ")))
            }
        }
    })
}
