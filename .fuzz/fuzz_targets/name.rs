//! The parser of table names: text is refused, or has one spelling that is safe as a folder's name
//! and a game whose start can be read.
#![no_main]

use backsolve::storage::Folder;
use backsolve::{Cache, Catalogue, Error};
use libfuzzer_sys::fuzz_target;
use std::assert_matches;
use std::sync::LazyLock;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

fuzz_target!(|input: (u8, &str)| {
    let family = CATALOGUE.families().get(usize::from(input.0)).map_or("", |family| family.name);
    match CATALOGUE.canonical_name(&format!("{family}{}", input.1)) {
        Ok(name) => {
            assert!(name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-')), "{name}");
            let table = CATALOGUE.open_if_any(&name, Folder::new("absent"), Cache::new(0)).unwrap();
            assert_eq!(table.name(), name);
            assert_eq!(table.play(&table.start(), &[]).unwrap(), table.start());
        }
        Err(error) => {
            assert_matches!(error, Error::BadName(_));
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
});
