//! A file that a command reads, or else standard input.

use crate::Error;
use crate::storage::expand_home;
use anyhow::Context;
use encoding_rs_io::DecodeReaderBytes;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Input {
    /// In UTF-8, if it came so or with a byte-order mark.
    pub text: Box<dyn Read>,
    pub name: String,
}

impl Input {
    pub fn open(file: Option<&Path>, example: &str) -> anyhow::Result<Self> {
        let Some(path) = file.filter(|&path| path != "-") else {
            let text = Box::new(DecodeReaderBytes::new(io::stdin().lock()));
            return Ok(Self { text, name: "standard input".into() });
        };
        let path = expand_home(path);
        let name = path.display().to_string();
        if path.is_dir() || path.try_exists().is_ok_and(|exists| !exists) {
            return Err(Error::BadArgument(format!(
                "there is no file {name} (example: {example})"
            ))
            .into());
        }
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { text: Box::new(DecodeReaderBytes::new(file)), name })
    }

    #[cfg(feature = "cli")]
    pub fn read_up_to(self, bytes: usize) -> anyhow::Result<String> {
        let mut start = Vec::new();
        let read = self.text.take(bytes as u64).read_to_end(&mut start);
        read.with_context(|| format!("cannot read {}", self.name))?;
        Ok(String::from_utf8_lossy(&start).into())
    }
}
