//! Solves for the price tables of the Spectrum's interpreter and devices.
//!
//! ```sh
//! cargo test -p basic-oracle solved_for -- --ignored --nocapture
//! ```
//!
//! It needs `BASIC_ROMS`, and prints the rows of both tables and the statements that they explain least well.
//! `PROGRAMS` sets how many random programs it tries.
//!
//! Work is counted by running at other prices, which the product has no way to do. So this copies the workspace, gives
//! the copy a meter (`meter.rs`), and runs `solver.rs` there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// What the workspace's manifest needs.
const SOURCES: [&str; 8] =
    ["Cargo.toml", "Cargo.lock", "README.md", ".tools/oracle", "crates", "listings", "roms-free-charsets", "tests"];

/// Each file of the copy that changes, a line in it, and what is put before that line.
const INSERTIONS: [(&str, &str, &str); 6] = [
    ("basic-vm/src/sinclair/mod.rs", "pub use basic::Basic;", "pub use work::Work;"),
    ("basic-vm/src/sinclair/costs/mod.rs", "impl Tariff {", REPRICE),
    ("basic-machines/src/lib.rs", "mod sinclair;", "pub use sinclair::spectrum::meter;"),
    (
        "basic-machines/src/sinclair/spectrum/mod.rs",
        "mod machine;",
        r#"#[path = "../../../../basic-oracle/src/tests/spectrum_prices/meter.rs"] pub mod meter;"#,
    ),
    (
        "basic-machines/src/sinclair/spectrum/costs.rs",
        "PRICES[reach as usize][work as usize]",
        "if let Some(prices) = super::meter::PRICES.get() { return prices[work as usize]; }",
    ),
    (
        "basic-machines/src/sinclair/spectrum/board.rs",
        "if basic.marks.is_empty() {",
        "super::meter::WORKED.set(super::meter::WORKED.get() + spent);",
    ),
];

const REPRICE: &str = "
#[allow(missing_docs)]
impl super::Basic {
    pub fn price(&self, work: Work) -> Cost {
        self.tariff.prices[work as usize]
    }

    pub fn reprice(&mut self, price: impl Fn(usize) -> Cost, arithmetic: &'static Arithmetic) {
        let all = Box::leak(Box::new([std::array::from_fn(price); Stall::LAYOUTS]));
        self.tariff = Tariff { all, prices: &all[0], arithmetic, ..self.tariff };
        self.ram.disturb();
    }
}";

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    let mut names = fs::read_dir(from)?.map(|entry| entry.map(|entry| entry.file_name()));
    names.try_for_each(|name| name.and_then(|name| copy(&from.join(&name), &to.join(&name))))
}

#[test]
fn the_meter_has_its_places_in_the_source() -> io::Result<()> {
    for (file, line, _) in INSERTIONS {
        assert_eq!(
            fs::read_to_string(workspace().join("crates").join(file))?.matches(line).count(),
            1,
            "{file}: {line}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs BASIC_ROMS"]
fn prices_are_as_solved_for() -> io::Result<()> {
    let metered = workspace().join("target/metered");
    fs::create_dir_all(&metered)?;
    for source in SOURCES {
        copy(&workspace().join(source), &metered.join(source))?;
    }
    for (file, line, insertion) in INSERTIONS {
        let file = metered.join("crates").join(file);
        fs::write(&file, fs::read_to_string(&file)?.replace(line, &format!("{insertion}\n{line}")))?;
    }
    let this_module = metered.join("crates/basic-oracle/src/tests/spectrum_prices/mod.rs");
    fs::write(this_module, "mod rom;\nmod solver;\n")?;
    let arguments = ["test", "--quiet", "-p", "basic-oracle", "spectrum_prices::solver", "--", "--nocapture"];
    assert!(Command::new(env!("CARGO")).args(arguments).current_dir(metered).status()?.success());
    Ok(())
}
