//! The steps that decide an upload.

use super::{Accepted, Ground, Policy, Refused, USUAL_MOST_PIXELS};
use crate::identify::tree::NameList;
use crate::identify::{Agreement, Claim, Finding, Format, Inspection, Job, Opening, Wanted};
use crate::mime_type::MimeType;

/// In the order in which they are given as the reason. What is encrypted is often unread too.
const FINDINGS: [Finding; Finding::ALL.len()] =
    [Finding::Encrypted, Finding::Code, Finding::SecondFormat, Finding::Unread, Finding::Cut, Finding::Animated];

pub struct Decision<'a> {
    policy: &'a Policy,
    claim: Claim<'a>,
    /// What the format and the claim alone decide, once that is known.
    so_far: Option<Result<Format, Ground>>,
}

/// A file that is refused for its format or its name is read no further.
impl Job for Decision<'_> {
    fn wanted(&mut self, found: Format) -> Wanted {
        let refined = found.refine(self.claim);
        if only_claims_json(found, refined) {
            return Wanted::Findings;
        }
        match self.by_format(found, refined) {
            Ok(_) => Wanted::Findings,
            Err(Ground::NotListed) if self.admits_a_kind_of(found) => Wanted::Findings,
            Err(_) => Wanted::Format,
        }
    }

    fn is_indifferent_to(&self, first: Format) -> bool {
        !first.is_text() && !first.is_unknown_data() && !self.policy.list.may_admit_a_relative(first)
    }

    fn claim(&self) -> Claim<'_> {
        self.claim
    }
}

impl<'a> Decision<'a> {
    pub fn new(policy: &'a Policy, claim: Claim<'a>) -> Self {
        Self { policy, claim, so_far: None }
    }

    pub fn finish(self, inspection: Inspection) -> Result<Accepted, Refused> {
        let (found, mut inspection) = (inspection.format(), inspection);
        let claimed = found.refine(self.claim);
        let refined = match inspection.opening {
            _ if !only_claims_json(found, claimed) => claimed,
            Opening::Json => claimed,
            // The text is too short for its bytes alone to show that it is JSON.
            Opening::UnclosedJson if self.policy.list.admits(claimed) => {
                inspection.findings = inspection.findings.with(Finding::Cut);
                claimed
            }
            _ => found,
        };
        let refused = |ground| Refused::new(ground, refined, inspection, self.policy.list.summary);
        if found.is_empty() && found.tree.is_never_empty(self.claim) {
            return Err(refused(Ground::Empty));
        }
        let for_finding = |finding| Ground::Finding(finding, inspection.sign(finding));
        let taken = match self.so_far.unwrap_or_else(|| self.take(found, refined)) {
            Ok(taken) => taken,
            Err(Ground::NotListed) if self.admits_a_kind_of(inspection.format()) => {
                let found = [Finding::Code, Finding::Unread].into_iter().find(|&finding| inspection.has(finding));
                return Err(refused(found.map_or(Ground::NotListed, for_finding)));
            }
            Err(ground) => return Err(refused(ground)),
        };
        if self.name_hides_code(inspection) {
            return Err(refused(Ground::NameHidesCode));
        }
        let refused_findings = FINDINGS.into_iter().filter(|&finding| self.refuses(finding, inspection.format()));
        let finding = refused_findings.clone().find(|&finding| inspection.has(finding));
        // To send a cut image again would not help if it is too large anyway.
        let too_many_pixels = self.check_pixels(inspection).err().filter(|_| {
            finding.is_none_or(|it| it == Finding::Cut && inspection.dimensions().is_some() || it == Finding::Animated)
        });
        if let Some(ground) = too_many_pixels.or(finding.map(for_finding)) {
            return Err(refused(ground));
        }
        // What must not be there must be shown to be absent.
        let in_doubt = refused_findings.clone().find(|&finding| inspection.is_undecided(finding));
        if let Some(finding) = in_doubt.filter(|_| self.refuses(Finding::Unread, found)) {
            return Err(refused(Ground::Finding(Finding::Unread, inspection.sign(finding))));
        }
        Ok(Accepted::new(taken, inspection, self.claim))
    }

    fn check_pixels(&self, inspection: Inspection) -> Result<(), Ground> {
        let limit = self.policy.max_pixels.unwrap_or(USUAL_MOST_PIXELS);
        let is_unknown = || inspection.dimensions().is_none() && inspection.format().is_picture();
        let is_refused = inspection.sizes.most_pixels > limit || self.policy.max_pixels.is_some() && is_unknown();
        if is_refused { Err(Ground::TooManyPixels(limit)) } else { Ok(()) }
    }

    fn by_format(&mut self, found: Format, refined: Format) -> Result<Format, Ground> {
        *self.so_far.insert(self.so_far.unwrap_or_else(|| self.take(found, refined)))
    }

    /// A workbook that could not be read is only a ZIP archive, but its sender needs to hear that it could not be read.
    fn admits_a_kind_of(&self, container: Format) -> bool {
        let is_admitted_kind = |format: Format| self.policy.list.admits(format) && format.descends_from(container);
        container.parent().is_none()
            && !container.is_text()
            && self.policy.list.may_admit_a_relative(container)
            && self.policy.list.identifier.formats().any(is_admitted_kind)
    }

    /// The format that the file is taken as.
    fn take(&self, found: Format, refined: Format) -> Result<Format, Ground> {
        let is_admitted = |format: &Format| self.policy.list.admits(*format);
        // The sender knows better than a guess, so `notes.txt` is no table.
        let unguessed = refined.guessed_from().filter(|&parent| {
            parent.is_meant_by(self.claim) && !refined.is_meant_by(self.claim) && refined.shows_its_code_as(parent)
        });
        let fallback = || {
            let is_named = |ancestor: &Format| ancestor.is_named_by(self.claim) || found.passes_for(*ancestor);
            let guessed_from = core::iter::successors(found.guessed_from(), |format| format.guessed_from());
            let others = [found].into_iter().chain(found.lineage().filter(is_named)).chain(guessed_from);
            others.filter(|&other| refined.shows_its_code_as(other) && found.shows_its_code_as(other)).find(is_admitted)
        };
        let taken = unguessed.into_iter().chain([refined]).find(is_admitted).or_else(fallback);
        let taken = taken.ok_or(Ground::NotListed)?;
        if let Some(list) = self.name_would_run(taken) {
            return Err(Ground::NameWouldRun(list));
        }
        if self.claim.types().any(|claimed| type_would_run(claimed, refined)) {
            return Err(Ground::TypeWouldRun);
        }
        Ok(taken)
    }

    /// The list by which the name is that of a program, a script, a page or a server's settings, if the file is not that.
    fn name_would_run(&self, format: Format) -> Option<NameList> {
        if format.tree.configures_a_server(self.claim.base_name()?) {
            return Some(NameList::ServerSettings);
        }
        let extension = self.claim.extension()?;
        let is_honest = || format.can_run_code() && format.check_extension(extension) == Agreement::Agrees;
        format.tree.list_that_runs(extension).filter(|_| !is_honest())
    }

    fn name_hides_code(&self, inspection: Inspection) -> bool {
        let format = inspection.format();
        let can_run_code =
            format.can_run_code() && (inspection.has(Finding::Code) || !format.record.is_searched_for_code);
        can_run_code && self.claim.extension().is_some_and(|it| format.check_extension(it) == Agreement::Contradicts)
    }

    fn refuses(&self, finding: Finding, format: Format) -> bool {
        let by_default = match finding {
            // No wildcard admits such a format, so the list has named it.
            Finding::Code => !format.record.is_macro_enabled,
            Finding::SecondFormat | Finding::Unread | Finding::Cut => true,
            // A password hides a document's code. What a bare archive holds is never looked at anyway.
            Finding::Encrypted => format.parent().is_some() && !format.signs_of(Finding::Code).is_empty(),
            Finding::Animated => false,
        };
        self.policy.refused.contains(finding) || by_default && !self.policy.permitted.contains(finding)
    }
}

/// Whether browsers load the claimed type as a page or a script, and the file is not that. A type that no table knows
/// refuses nothing.
fn type_would_run(claimed: MimeType<'_>, format: Format) -> bool {
    let mut meanings = format.meanings_of(claimed);
    let is_page = claimed.may_load_as_active() && meanings.clone().next().is_some_and(Format::is_text);
    (is_page || claimed.is_javascript())
        && !meanings.any(|meant| meant == format)
        && !(format.can_run_code() && format.check_type(claimed).fits())
}

/// Whether the claim makes JSON of text that did not parse. It may have comments, so its opening decides.
fn only_claims_json(found: Format, refined: Format) -> bool {
    found.is_text() && !found.is_json() && refined.is_json()
}
