//! The main streams of Word and Excel 97-2003, by \[MS-DOC\] and \[MS-XLS\].

use super::open;
use crate::base::field::Field;
use crate::identify::file::File;
use crate::identify::readers::Found;
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const WORD_FLAGS_AT: u64 = 10;

/// Reports the number of each flag that is set in the file information block.
pub fn word(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let flags = u16::from_le_bytes(open(file, &["WordDocument"])?.array(file, WORD_FLAGS_AT)?);
    (0..16).filter(|bit| flags >> bit & 1 == 1).for_each(|bit| found(Fact::WordFlag, &Word::of_number(bit)));
    Some(())
}

const EXCEL_HEADER_LEN: usize = 4;
const EXCEL_TYPE: Field<2> = Field::at(0);
const EXCEL_LEN: Field<2> = Field::at(2);
const END_OF_FILE: u64 = 10;
/// What follows this record is encrypted.
const FILE_PASSWORD: u64 = 47;
const BOUND_SHEET: u64 = 133;
const SHEET_KIND_AT: u64 = 5;

/// Reports the type of each record that is about the whole workbook. A sheet's has its kind, as in `133=1`.
pub fn excel(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let (mut stream, mut at, mut last) = (open(file, &["Workbook", "Book"])?, 0, None);
    loop {
        let header = stream.array::<EXCEL_HEADER_LEN>(file, at)?;
        let (kind, content) = (EXCEL_TYPE.le(&header), at + EXCEL_HEADER_LEN as u64);
        if kind == BOUND_SHEET {
            let [sheet_kind] = stream.array(file, content + SHEET_KIND_AT)?;
            found(Fact::ExcelRecord, &Word::of_pair(kind, sheet_kind.into()));
        } else if last.replace(kind) != Some(kind) {
            found(Fact::ExcelRecord, &Word::of_number(kind));
        }
        if matches!(kind, END_OF_FILE | FILE_PASSWORD) {
            return Some(());
        }
        at = content + EXCEL_LEN.le(&header);
    }
}
