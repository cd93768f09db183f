//! The entry `mime-sniff/identify`.

use mime_sniff::{Claim, Format};

use super::fields::answer;
use super::host_file::with_file;
use crate::exchange::{Answer, with_arguments};

#[unsafe(no_mangle)]
extern "C" fn identify(passed_len: isize) -> Answer {
    let Ok(format) = with_file(passed_len, |file| mime_sniff::identify_at(file));
    name(format)
}

/// Takes a name or a synonym.
#[unsafe(no_mangle)]
extern "C" fn from_name() -> Answer {
    with_format(|format, _| name(format))
}

/// Takes an extension.
#[unsafe(no_mangle)]
extern "C" fn from_extension() -> Answer {
    with_arguments(|mut arguments| Format::from_extension(&arguments.string()?)).map_or(Answer::Null, name)
}

#[unsafe(no_mangle)]
extern "C" fn describe() -> Answer {
    with_format(|format, _| {
        answer(|fields| {
            fields.text(format.description()).names(format.extensions().iter().copied());
            fields.flag(format.can_run_code()).name(format.parent().map(Format::as_str));
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn check() -> Answer {
    with_format(|format, claim| Answer::name(format.check(claim).as_str()))
}

#[unsafe(no_mangle)]
extern "C" fn refine() -> Answer {
    with_format(|format, claim| name(format.refine(claim)))
}

/// Takes a format's name and a list of names. Gives the index of the closest, or -1.
#[unsafe(no_mangle)]
extern "C" fn closest() -> isize {
    let (name, names) = with_arguments(|mut arguments| (arguments.string(), arguments.list()));
    let closest = name.as_deref().and_then(Format::from_name).and_then(|format| format.closest(&names));
    names.iter().position(|name| Some(name) == closest).map_or(-1, usize::cast_signed)
}

/// Takes a format's name, a `Content-Type` and a file name.
fn with_format(then: impl FnOnce(Format, Claim<'_>) -> Answer) -> Answer {
    let [name, content_type, file_name] = with_arguments(|mut arguments| [(); 3].map(|()| arguments.string()));
    let claim = Claim::new().content_type(content_type.as_deref()).file_name(file_name.as_deref());
    name.as_deref().and_then(Format::from_name).map_or(Answer::Null, |format| then(format, claim))
}

fn name(format: Format) -> Answer {
    Answer::name(format.as_str())
}
