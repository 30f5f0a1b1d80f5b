//! The choices that a machine refuses.

use basic_machines::{Config, Model, build};

#[test]
fn a_choice_that_is_not_offered_is_named() {
    let usual = || Config::new(Model::Mc10);
    let refusal = |config: Config| build(&config).err().unwrap().to_string();
    assert_eq!(refusal(Config { disk: true, ..usual() }), "the mc10 machine has no disk option");
    assert!(refusal(Config { ram: Some(8), ..usual() }).ends_with("8K of RAM: it comes with 20K or 4K"));
    assert!(refusal(Config { charset: Some(vec![0]), ..usual() }).ends_with("512 bytes long, but this one has 1"));
    assert!(refusal(Config { rom: vec![vec![0]], ..usual() }).ends_with("8192 bytes long, but this one has 1"));
    let other = Config { rom: vec![vec![0; 0x2000]], ..Config::new(Model::C64) };
    assert_eq!(refusal(other), "the file of 8192 bytes does not hold a ROM of the c64 machine");
}
