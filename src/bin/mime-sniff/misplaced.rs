//! An option that is given without its command, as by those who type `mime-sniff` in the place of `file`.

use std::env;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

/// Adds a tip that names the command, if `identify` or `accept` has the option that the program itself lacks.
pub fn with_tip(error: clap::Error, mut program: Command) -> clap::Error {
    program.build();
    let has_command = env::args_os().nth(1).is_some_and(|first| program.find_subcommand(first).is_some());
    if error.kind() != ErrorKind::UnknownArgument || has_command {
        return error;
    }
    let option = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let owners = ["identify", "accept"].into_iter().filter_map(|name| program.find_subcommand(name));
    let owners = owners.filter(|command| command.get_arguments().any(|arg| is_spelled(arg, &option)));
    let tips = Vec::from_iter(owners.map(|command| tip(command, &option).into()));
    if tips.is_empty() {
        return error;
    }
    // The old error guesses at an option of a similar spelling, which would only mislead here.
    let mut error = clap::Error::new(ErrorKind::UnknownArgument).with_cmd(&program);
    error.insert(ContextKind::InvalidArg, ContextValue::String(option));
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    error
}

fn is_spelled(arg: &Arg, option: &str) -> bool {
    let (long, short) = (arg.get_long().map(|it| format!("--{it}")), arg.get_short().map(|it| format!("-{it}")));
    [long, short].iter().flatten().any(|spelling| spelling == option)
}

fn tip(command: &Command, option: &str) -> String {
    let job = command.get_about().map(|about| about.to_string().to_lowercase()).unwrap_or_default();
    format!("use 'mime-sniff {} {option}' to {job}", command.get_name())
}
