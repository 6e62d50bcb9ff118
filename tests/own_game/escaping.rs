//! A user's game that sets `IS_TESTED` is not taken for a built-in one.

use backsolve::catalogue::{Entry, Family};
use backsolve::game::{Indexing, Notation, Place, Rules};
use backsolve::{Catalogue, Outcome, cli};
use std::process::ExitCode;

const POSITION: &str = r#"=1,"a""#;

/// It has one position, which is terminal.
struct Formula;

impl Rules for Formula {
    type Position = ();

    fn start(&self) {}

    fn ending(&self, (): ()) -> Option<Outcome> {
        Some(Outcome::Draw)
    }

    fn children(&self, (): (), _: impl FnMut(())) {}
}

impl Notation for Formula {
    fn name(&self) -> String {
        "formula-1".into()
    }

    fn parse(&self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn write(&self, (): (), out: &mut String) {
        out.push_str(POSITION);
    }
}

impl Indexing for Formula {
    const IS_TESTED: bool = true;

    fn positions(&self) -> u64 {
        1
    }

    fn locate(&self, (): ()) -> Place {
        Place::Stored(0)
    }

    fn position(&self, _: u64) {}
}

#[test]
fn its_exported_text_is_escaped() {
    let family = Family { name: "formula", summary: "", sizes: "1", variants: &[], example: "" };
    let catalogue = Catalogue::default().with(Entry { family, build: |_| Ok(Formula) });
    let tables = tempfile::tempdir().unwrap();
    catalogue.generate("formula-1", &tables, &Default::default()).unwrap();
    let export = |format: &str| {
        let file = tables.path().join(format);
        let [tables, output] = [tables.path(), &file].map(|path| path.to_str().unwrap());
        let arguments = [
            "formula",
            "export",
            "formula-1",
            "--tables",
            tables,
            "--format",
            format,
            "-o",
            output,
        ];
        assert_eq!(cli::run(catalogue.clone(), arguments), ExitCode::SUCCESS);
        std::fs::read_to_string(file).unwrap()
    };
    assert_eq!(export("csv").lines().nth(1), Some(r#""'=1,""a""",draw,"#));
    let row: serde_json::Value = serde_json::from_str(&export("jsonl")).unwrap();
    assert_eq!(row["position"], POSITION);
}
