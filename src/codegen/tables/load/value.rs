//! The few kinds of value that the tables hold. Building serde for them would add a third to a cold build.

use std::prelude::v1::*;

use toml::de::DeValue;

pub trait FromToml: Sized {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String>;
}

impl FromToml for String {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String> {
        value.as_str().map(Self::from).ok_or_else(|| mismatch(value, "text in quotes"))
    }
}

impl FromToml for bool {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String> {
        value.as_bool().ok_or_else(|| mismatch(value, "true or false"))
    }
}

impl FromToml for u32 {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String> {
        let written = value.as_integer().ok_or_else(|| mismatch(value, "a whole number"))?;
        let number = i64::from_str_radix(written.as_str(), written.radix()).ok().and_then(|it| it.try_into().ok());
        number.ok_or_else(|| format!("{written} is not between 0 and {}", Self::MAX))
    }
}

impl FromToml for usize {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String> {
        u32::from_toml(value).map(|number| number as Self)
    }
}

impl<T: FromToml> FromToml for Vec<T> {
    fn from_toml(value: &DeValue<'_>) -> Result<Self, String> {
        let items = value.as_array().ok_or_else(|| mismatch(value, "a list"))?;
        items.iter().map(|item| T::from_toml(item.get_ref())).collect()
    }
}

fn mismatch(value: &DeValue<'_>, expected: &str) -> String {
    format!("invalid type: {}, expected {expected}", value.type_str())
}
