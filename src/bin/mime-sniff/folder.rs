//! How the program reports what is wrong with a folder of tables.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
pub use mime_sniff::codegen::folder::Folder;
use mime_sniff::codegen::folder::Report;
use mime_sniff::codegen::tables::problem::{Problem, Problems};

use crate::output::{Output, Status, printable};

impl Report for Output {
    fn error(&mut self, cause: &str) {
        self.fail(cause);
    }

    fn warning(&mut self, cause: &str) {
        self.warn(cause);
    }

    fn problems(&mut self, problems: &Problems) {
        let _ = report(problems, &mut io::stderr());
        if !problems.is_empty() {
            self.raise(Status::Failed);
        }
    }
}

/// Shows each error and warning with its line.
pub fn report(problems: &Problems, out: &mut impl Write) -> io::Result<()> {
    let errors = problems.iter().map(|problem| (Level::ERROR, problem));
    for (level, Problem { place, cause }) in errors.chain(problems.warnings().map(|problem| (Level::WARNING, problem)))
    {
        let (file, text) = (printable(&place.file), printable(&place.text.replace('\t', " ")));
        let title = Group::with_title(level.primary_title(printable(cause)));
        let group = if place.line == 0 {
            title.element(Origin::path(&file))
        } else {
            let span = text.len() - text.trim_start().len()..text.len();
            title.element(
                Snippet::source(&text)
                    .path(&file)
                    .line_start(place.line)
                    .annotation(AnnotationKind::Primary.span(span)),
            )
        };
        writeln!(out, "{}\n", Renderer::plain().render(&[group]))?;
    }
    Ok(())
}
