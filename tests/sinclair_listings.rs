//! Plays Boule and Noughts and Crosses to their ends.

use basic_machines::{Awaiting, Config, KeyScript, Machine, Model, Recorder, Step, Stop, build};
use basic_vm::Value;

use crate::support::{program, repository};

struct Player {
    machine: Box<dyn Machine>,
    host: Recorder,
    ended: bool,
}

impl Player {
    fn new(name: &str, model: Model) -> Self {
        let mut machine = build(&Config::new(model)).unwrap();
        machine.load(&program(&repository(&format!("listings/{name}.bas")), model)).unwrap();
        let mut player = Self { machine, host: Recorder::listening(), ended: false };
        player.keys("");
        player
    }

    /// Presses the keys, waits until more are wanted, and gives the screen.
    fn keys(&mut self, script: &str) -> String {
        let (spec, mut last) = (self.machine.spec(), self.machine.now());
        for (at, input) in script.parse::<KeyScript>().unwrap().inputs(spec, last) {
            self.machine.input(at, input);
            last = at;
        }
        for seconds in 1..300 {
            if let Stop::Ready(fault) =
                self.machine.run(last + seconds * spec.clock_hz as u64, Step::Never, &mut self.host)
            {
                assert_eq!(fault, None);
                self.ended = true;
            }
            if self.machine.awaiting() != Awaiting::Nothing {
                return self.machine.text().to_string();
            }
        }
        panic!("no key is wanted after {script:?}:\n{}", self.machine.text());
    }

    #[track_caller]
    fn sees(&mut self, script: &str, text: &str) {
        let screen = self.keys(script);
        assert!(screen.contains(text), "after {script:?} the screen lacks {text:?}:\n{screen}");
    }

    fn value(&self, expression: &str) -> i64 {
        let Ok(Value::Number(value, _)) = self.machine.basic().evaluate(expression) else { panic!("{expression}") };
        value as i64
    }

    /// One round of Boule. Gives the number that came up.
    fn bets(&mut self, dollars: i64, choice: char) -> char {
        self.sees(&format!("{dollars}{{enter}}"), &format!("YOU BET ${dollars}"));
        self.sees(&format!("{choice}{{enter}}"), "PRESS ENTER TO ROLL");
        let screen = self.keys("{enter}");
        assert!(screen.contains("* B O U L E *") && screen.contains("A) PAIRS"), "{screen}");
        screen.split_once("THE NUMBER IS ").unwrap().1.chars().next().unwrap()
    }
}

#[test]
fn boule_pays_each_kind_of_bet_at_its_odds() {
    let even_money = [('A', "2468"), ('B', "1379"), ('C', "1234"), ('D', "6789"), ('E', "1368"), ('F', "2479")];
    let bets =
        even_money.map(|(choice, numbers)| (choice, numbers, 1)).into_iter().chain([('3', "3", 7), ('8', "8", 7)]);
    let (mut player, mut stake) = (Player::new("boule", Model::Zx81), 100);
    for (choice, numbers, odds) in bets {
        let (mut won, mut lost) = (false, false);
        while !(won && lost) {
            let wins = numbers.contains(player.bets(1, choice));
            (won, lost, stake) = (won || wins, lost || !wins, stake + if wins { odds } else { -1 });
            player.sees("{enter}", &format!("YOUR STAKE IS ${stake}\n"));
        }
    }
    player.sees("0{enter}", &format!("YOU LEAVE WITH ${stake}"));
    player.sees("N{enter}", "AU REVOIR");
    assert!(player.ended);
}

#[test]
fn boule_refuses_bad_bets_and_ends_when_the_money_does() {
    let mut player = Player::new("boule", Model::Zx81);
    for bet in ["101", "X", "1.5", ""] {
        player.sees(&format!("{bet}{{enter}}"), "WHOLE DOLLARS THAT YOU HAVE");
    }
    player.keys("100{enter}");
    player.sees("5{enter}", "ONE LETTER, OR 1-4 OR 6-9");
    for script in ["9{enter}", "{enter}", "{enter}"] {
        player.keys(script);
    }
    while player.value("STAKE") > 0 {
        player.bets(player.value("STAKE"), '9');
        player.keys("{enter}");
    }
    player.sees("", "YOU ARE OUT OF CASH");
    player.sees("Y{enter}", "YOUR STAKE IS $100");
}

#[test]
fn noughts_and_crosses_blocks_a_row_and_beats_a_careless_player() {
    let mut player = Player::new("noughts-and-crosses", Model::Spectrum);
    player.sees("y", "Four in a straight line wins");
    player.sees("{enter}", "go first?");
    player.sees("y", "Your move");
    player.sees("15{enter}", "Three digits from 1 to 4");
    player.sees("111{enter}", "I take");
    player.sees("111{enter}", "That square is taken");
    while player.value("four") == 0 {
        let free = (0..64).find(|square| player.value(&format!("b({})", square + 1)) == 0).unwrap();
        player.keys(&format!("{}{}{}{{enter}}", free / 16 + 1, free / 4 % 4 + 1, free % 4 + 1));
    }
    player.sees("", "I win! Play again?");
    assert!(player.host.sound.as_ref().is_some_and(|changes| changes.len() > 1000));
    player.sees("y", "go first?");
    player.sees("n", "I take");
    player.sees("q{enter}", "You resign.");
    player.sees("n", "Thank you for playing");
    assert!(player.ended);
}
