//! What a list allows, short enough for a refusal to carry and to say.

use core::fmt;

use crate::identify::Format;
use crate::identify::tree::{FormatId, Tree};
use crate::mime_type::MimeType;

const MOST_ITEMS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    items: [Option<Item>; MOST_ITEMS],
    has_more: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Format(FormatId),
    /// A wildcard such as `image/*`, by one of its formats.
    AllLike(FormatId),
    Everything,
}

impl Summary {
    pub const EMPTY: Self = Self { items: [None; MOST_ITEMS], has_more: false };

    /// Formats that usually have the same extension are said once.
    pub fn add(&mut self, format: Format) {
        let usual = |format: Format| format.extensions().first();
        let is_alike = |item: &Item| matches!(*item, Item::Format(id) if id == format.id || usual(format).is_some() && usual(format.tree.format(id)) == usual(format));
        if !self.items.iter().flatten().any(is_alike) {
            self.push(Item::Format(format.id));
        }
    }

    pub fn add_wildcard(&mut self, example: Format, is_for_any_type: bool) {
        self.push(if is_for_any_type { Item::Everything } else { Item::AllLike(example.id) });
    }

    fn push(&mut self, item: Item) {
        match self.items.iter_mut().find(|place| place.is_none_or(|it| it == item)) {
            Some(place) => *place = Some(item),
            None => self.has_more = true,
        }
    }

    /// As in `.jpg, .png and video files`.
    pub fn write(&self, tree: &'static Tree, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.items.iter().flatten().count();
        for (index, &item) in self.items.iter().flatten().enumerate() {
            f.write_str(match index {
                0 => "",
                _ if index + 1 == count && !self.has_more => " and ",
                _ => ", ",
            })?;
            match item {
                Item::Format(id) => match tree.format(id).extensions() {
                    [usual, ..] => write!(f, ".{usual}"),
                    [] => f.write_str(tree.format(id).description()),
                },
                Item::AllLike(id) => {
                    write!(f, "{} files that cannot run code", MimeType::from(tree.format(id)).type_())
                }
                Item::Everything => f.write_str("files that cannot run code"),
            }?;
        }
        f.write_str(if self.has_more { " and others" } else { "" })
    }
}
