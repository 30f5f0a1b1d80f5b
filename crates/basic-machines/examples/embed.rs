//! Runs a listing on a Commodore 64 for up to a minute of its time, and prints the screen.

use basic_machines::{Config, Model, Recorder, Step, Stop};
use basic_media::ReadOptions;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = "10 FOR I=1 TO 5:PRINT I,SQR(I):NEXT\n";
    let listing = basic_media::read(text.as_bytes(), &ReadOptions::for_machine(Model::C64))?;

    let mut machine = basic_machines::build(&Config::new(Model::C64))?;
    machine.load(&listing.program)?;
    let clock_hz = machine.spec().clock_hz;
    if let Stop::Ready(Some(fault)) = machine.run(60 * clock_hz as u64, Step::Never, &mut Recorder::default()) {
        eprintln!("{}: {}", fault.message, fault.cause);
    }

    println!("{}That took it {:.2} s.", machine.text(), machine.now() as f64 / clock_hz);
    Ok(())
}
