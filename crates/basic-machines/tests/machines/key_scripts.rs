//! Key scripts, and the inputs that they become.

use basic_machines::{Input, Key, KeyScript, Model, ScriptError, Spec, spec};

fn inputs(script: &str, queues_keys: bool) -> Vec<(u64, Input)> {
    let spec = Spec { clock_hz: 1000.0, queues_keys, ..spec(Model::Generic).clone() };
    script.parse::<KeyScript>().unwrap().inputs(&spec, 5)
}

#[test]
fn keys_are_pressed_and_released_in_time() {
    let expected = [
        (1005, Input::Press(Key::Symbol('y'))),
        (1125, Input::Release(Key::Symbol('y'))),
        (3805, Input::Press(Key::Symbol('A'))),
        (3925, Input::Release(Key::Symbol('A'))),
    ];
    assert_eq!(inputs("Y{wait 2.5}{shift+a}", false), expected);
}

#[test]
fn a_machine_that_queues_keys_gets_capitals_at_once() {
    assert_eq!(inputs("no{wait 2}{enter}5", true), [(5, Input::Type("NO\n5".into()))]);
}

#[test]
fn mistakes_are_named() {
    let error = |script: &str| script.parse::<KeyScript>().unwrap_err();
    assert_eq!(error("A{enter"), ScriptError::OpenBrace);
    assert_eq!(error("{entre}"), ScriptError::UnknownKey("entre".into()));
    assert_eq!(error("{wait -1}"), ScriptError::BadWait("-1".into()));
    assert_eq!(error("{joy north}"), ScriptError::UnknownDirection("north".into()));
}
