//! Which reader answers which fact.
//!
//! A compiled tree works this out in a constant, for the facts that its tests use. So no other reader is linked.

#![allow(missing_docs, reason = "what is public here is so for generated code alone")]

use super::cause::Cause;
use super::cause::Ending;
use super::file::File;
use super::readers::{self, Found, checks, compound, holding, xml, zip};
use super::structure::{self, Walk};
use super::text::{self, Comments, Text};
use super::tree::{Check, Fact, Holder, PartId, Structure, Test, Tree};

/// What a reader may look at.
pub struct Input<'a> {
    pub(super) tree: &'static Tree,
    pub(super) file: File<'a>,
    pub(super) text: Text<'a>,
    /// What the walk over a ZIP archive's entries has noted.
    pub(super) archive: Option<zip::Archive>,
}

impl<'a> Input<'a> {
    fn in_archive(&mut self, read: impl FnOnce(&mut File<'a>, &zip::Archive) -> Ending) -> Ending {
        read(&mut self.file, self.archive.as_ref().ok_or(Cause::Unsupported)?)
    }
}

#[derive(Clone, Copy)]
pub(super) enum FactReader {
    /// The reader runs once, and reports what it finds for all the tests of its facts.
    Shared(fn(&mut Input<'_>, Found<'_>) -> Ending),
    /// The same for the tests of one part of a ZIP archive.
    OfPart(fn(&mut Input<'_>, PartId, Found<'_>) -> Ending),
    /// The reader tries one test.
    Alone(fn(&mut Input<'_>, &Test) -> bool),
}

type Checker = fn(&mut Input<'_>) -> bool;

pub struct Readers {
    of_facts: [Option<FactReader>; Fact::ALL.len()],
    of_checks: [Option<Checker>; Check::ALL.len()],
    of_holders: [Option<holding::Holds>; Holder::ALL.len()],
    pub(super) of_structures: [Option<Walk>; Structure::ALL.len()],
}

impl Readers {
    pub const NONE: Self = Self {
        of_facts: [None; Fact::ALL.len()],
        of_checks: [None; Check::ALL.len()],
        of_holders: [None; Holder::ALL.len()],
        of_structures: [None; Structure::ALL.len()],
    };

    #[must_use]
    pub const fn with_fact(mut self, fact: Fact) -> Self {
        self.of_facts[fact.reader() as usize] = reader(fact.reader());
        if fact.reads_entries() { self.with_fact(Fact::ZipEntry) } else { self }
    }

    #[must_use]
    pub const fn with_check(mut self, check: Check) -> Self {
        self.of_checks[check as usize] = Some(checker(check));
        self
    }

    #[must_use]
    pub const fn with_holder(mut self, holder: Holder) -> Self {
        self.of_holders[holder as usize] = Some(holding::of(holder));
        self
    }

    #[must_use]
    pub const fn with_structure(mut self, structure: Structure) -> Self {
        self.of_structures[structure as usize] = Some(structure::walk_of(structure));
        self
    }

    pub(super) fn of(&self, fact: Fact) -> Option<FactReader> {
        self.of_facts[fact.reader() as usize]
    }
}

/// `None` for a fact that another one's reader reports too.
const fn reader(fact: Fact) -> Option<FactReader> {
    use FactReader::{Alone, OfPart, Shared};
    Some(match fact {
        Fact::Pattern => Alone(|input, test| readers::pattern::at_start(&mut input.file, input.tree, test)),
        Fact::Trailer => Alone(|input, test| readers::pattern::at_end(&mut input.file, input.tree, test)),
        Fact::FirstLine => Alone(|input, test| lines(input, test).next().is_some_and(fits(input, test))),
        Fact::SecondLine => Alone(|input, test| lines(input, test).nth(1).is_some_and(fits(input, test))),
        Fact::EveryLine => Alone(|input, test| lines(input, test).all(fits(input, test))),
        Fact::Line => Alone(|input, test| {
            input.tree.globs(test.globs).may_match_a_part(input.text.bytes) && lines(input, test).any(fits(input, test))
        }),
        Fact::EveryElement => Alone(|input, test| text::element_names(&input.text).all(fits(input, test))),
        Fact::NearStart => Alone(|input, test| fits(input, test)(input.text.near_start())),
        Fact::Delimiter => Alone(|input, test| values(input, test).any(|it| text::is_table(&input.text, it))),
        Fact::Holds => Alone(|input, test| {
            let readers = &input.tree.readers;
            values(input, test).filter_map(|name| readers.of_checks[Check::named(name)? as usize]).any(|it| it(input))
        }),
        Fact::ZipInside => Alone(|input, test| {
            let readers = &input.tree.readers;
            let mut holders = values(input, test).filter_map(|name| readers.of_holders[Holder::named(name)? as usize]);
            holders.any(|holds| holding::holds_the_zip(holds, &mut input.file))
        }),
        Fact::ZipStart | Fact::ZipWord => OfPart(|input, part, found| {
            let tree = input.tree;
            input.in_archive(|file, archive| zip::part::read(file, archive, tree, part, found))
        }),

        Fact::Header => Shared(|input, found| input.text.read_header(found)),
        Fact::Settings => Shared(|input, found| text::settings(&input.text, found)),
        Fact::Prolog => Shared(|input, found| text::markup(&mut input.file, &input.text, found)),
        Fact::Element => Shared(|input, found| text::elements(&input.text, found)),
        Fact::Json => Shared(|it, found| text::json(&mut it.file, &it.text, it.tree.globs_of(Fact::JsonKey), found)),
        Fact::Tag => Shared(|input, found| xml::tags::read(&mut input.file, input.tree.globs_of(Fact::Tag), found)),
        Fact::RtfWord => Shared(|input, found| readers::rtf::read(&mut input.file, found)),
        Fact::MimeBody => Shared(|input, found| readers::mime::read(&mut input.file, found)),
        Fact::Der => Shared(|input, found| readers::der::read(input.file.head, found)),

        Fact::ZipEnd => Shared(|input, found| zip::read_end(&mut input.file, found)),
        Fact::ZipEntry => Shared(|input, found| {
            input.archive.insert(zip::Archive::new(&mut input.file)).read(&mut input.file, input.tree, found)
        }),
        Fact::OfficeType => Shared(|it, found| it.in_archive(|file, archive| zip::office::types(file, archive, found))),
        Fact::ZipRelationship => {
            Shared(|it, found| it.in_archive(|file, archive| zip::office::main_relationships(file, archive, found)))
        }
        Fact::ZipLink => Shared(|it, found| it.in_archive(|file, archive| zip::office::links(file, archive, found))),
        Fact::EpubItem => Shared(|it, found| it.in_archive(|file, archive| zip::epub::read(file, archive, found))),
        Fact::ZipTag => Shared(|input, found| {
            let wanted = input.tree.globs_of(Fact::ZipTag);
            input.in_archive(|file, archive| zip::package::tags(file, archive, wanted, found))
        }),
        Fact::ZipEmbedded => Shared(|input, found| {
            let tree = input.tree;
            input.in_archive(|file, archive| zip::package::embedded(file, archive, tree, found))
        }),

        Fact::CompoundClass => Shared(|input, found| compound::read(&mut input.file, found)),
        Fact::CompoundName => Shared(|input, found| compound::names(&mut input.file, found)),
        Fact::CompoundStart => Shared(|input, found| compound::embedded(&mut input.file, input.tree, found)),
        Fact::VbaModule => Shared(|input, found| compound::find_module(&mut input.file, found)),
        Fact::WordFlag => Shared(|input, found| compound::word::flags(&mut input.file, found)),
        Fact::WordTemplate => Shared(|input, found| compound::word::template(&mut input.file, found)),
        Fact::ExcelRecord => Shared(|input, found| compound::excel::read(&mut input.file, found)),
        Fact::PowerPointRecord => Shared(|input, found| compound::powerpoint::read(&mut input.file, found)),

        Fact::Mp4Box => Shared(|input, found| readers::mp4::read(&mut input.file, found)),
        Fact::EbmlTrack => Shared(|input, found| readers::ebml::read(&mut input.file, found)),
        Fact::AsfStream => Shared(|input, found| readers::asf::read(&mut input.file, found)),
        Fact::OggStream => Shared(|input, found| readers::ogg::read(&mut input.file, found)),
        Fact::PngChunk => Shared(|input, found| readers::png::read(&mut input.file, found)),
        Fact::JpegMarker => Shared(|input, found| readers::jpeg::read(&mut input.file, found)),
        Fact::GifFrame => Shared(|input, found| readers::gif::read(&mut input.file, found)),
        Fact::WebpFrame => Shared(|input, found| readers::webp::read(&mut input.file, found)),
        Fact::TiffTag => Shared(|input, found| readers::tiff::read(&mut input.file, found)),
        Fact::PdfTrailer => Shared(|input, found| readers::pdf::read(&mut input.file, found)),
        Fact::PdfKeyword => Shared(|input, found| readers::pdf::find_object(&mut input.file, found)),
        Fact::MobiVersion => Shared(|input, found| readers::mobi::read(&mut input.file, found)),
        Fact::GzipStart => Shared(|input, found| readers::gzip::read(&mut input.file, found)),
        Fact::ProtobufField => Shared(|input, found| readers::protobuf::read(&mut input.file, found)),
        Fact::BehindId3 => Shared(|it, found| readers::audio::behind_id3(&mut it.file, it.tree, found)),
        Fact::Frames => Shared(|input, found| readers::audio::frames(input.file.head, input.tree, found)),
        _ => return None,
    })
}

const fn checker(check: Check) -> Checker {
    match check {
        Check::TarChecksum => |input| checks::has_tar_checksum(input.file.head),
        Check::StlLength => |input| checks::has_stl_length(&mut input.file),
        Check::YamlShape => |input| text::is_yaml(&input.text),
        Check::ZipDirectory => |input| zip::Directory::find(&mut input.file).is_some(),
        Check::ZlibStream => |input| readers::inflate::is_zlib(&mut input.file),
    }
}

/// Whether a text passes the test.
fn fits<'t>(input: &Input<'_>, test: &'t Test) -> impl Fn(&[u8]) -> bool + use<'t> {
    let tree = input.tree;
    move |text| tree.globs(test.globs).any_match(text, |_| true) && !super::glob::any(tree.texts(test.except), text)
}

fn lines<'a>(input: &Input<'a>, test: &Test) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    input.text.lines(Comments::new(input.tree, test.comments))
}

/// For a test whose values are no globs.
fn values(input: &Input<'_>, test: &Test) -> impl Iterator<Item = &'static str> + use<> {
    input.tree.globs(test.globs).texts()
}
