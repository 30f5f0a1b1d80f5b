//! The line editor, which can only add a character, take the last away or start again.

use basic_vm::microsoft::Error;

use super::board::{Board, Firmware};
use super::keyboard::key_code;
use super::parts::{Activity, Caller, Editor, Purpose};
use super::processor::Processor;

impl<B: Board> Firmware<'_, B> {
    /// Prints `OK` on a line of its own, and waits for a command.
    pub fn prompt(&mut self) {
        self.charge(self.costs.prompt);
        self.basic.set_channel(0);
        B::at_prompt(self);
        let text: &[u8] = if B::carriage(self).column == 0 { b"OK\r" } else { b"\rOK\r" };
        // Only a routine that the program has hooked in can fail, and then there is still a screen.
        if self.print_message(text).is_err() {
            text.iter().for_each(|&code| self.print_on_screen(code));
        }
        self.basic.note_text(self.layout.prompt_text);
        self.begin_line(Purpose::Command);
    }

    pub fn begin_line(&mut self, purpose: Purpose) {
        self.charge(self.costs.begin_line);
        self.basic.ram[self.layout.last_key] = 0;
        let line = Activity::Line(Editor { purpose, text: Vec::new() });
        if purpose == Purpose::Command { self.parts.activities.push(line) } else { self.begin(line) }
    }
}

impl<B: Processor> Firmware<'_, B> {
    pub(super) fn edit_line(&mut self, editor: Editor) -> Result<(), Error> {
        if B::input_is_hooked(self) {
            self.basic.publish_variables();
            let cpu = self.processor_at(self.layout.console_in);
            self.parts.activities.extend([Activity::Line(editor), Activity::Code(cpu, Caller::Editor)]);
            return Ok(());
        }
        let key = self.await_key();
        self.edit_by(editor, key)
    }

    /// Goes on with the line for which the hook for input has been called.
    pub(super) fn give_key_to_editor(&mut self, key: u8) -> Result<(), Error> {
        match self.parts.activities.pop_if(|activity| matches!(activity, Activity::Line(_))) {
            Some(Activity::Line(editor)) => self.edit_by(editor, Some(key)),
            _ => Ok(()),
        }
    }

    fn edit_by(&mut self, mut editor: Editor, key: Option<u8>) -> Result<(), Error> {
        if let Some(key) = key {
            self.charge(self.costs.edit_key);
            match key {
                key_code::ENTER | key_code::BREAK => return self.end_line(&editor, key == key_code::BREAK),
                key_code::CLEAR => {
                    editor.text.clear();
                    self.clear_screen();
                }
                key_code::BACKSPACE => self.rub_out(&mut editor, 1)?,
                key_code::ERASE_LINE => self.rub_out(&mut editor, usize::MAX)?,
                _ => match B::keyword_of_key(self, key) {
                    Some(keyword) => keyword.bytes().try_for_each(|letter| self.add(&mut editor, letter))?,
                    None => self.add(&mut editor, key)?,
                },
            }
        }
        self.parts.activities.push(Activity::Line(editor));
        Ok(())
    }

    fn add(&mut self, editor: &mut Editor, code: u8) -> Result<(), Error> {
        if code < b' ' || editor.text.len() >= self.layout.line_length {
            return Ok(());
        }
        editor.text.push(code);
        B::print(self, code)
    }

    fn rub_out(&mut self, editor: &mut Editor, most: usize) -> Result<(), Error> {
        (0..most).map_while(|_| editor.text.pop()).try_for_each(|_| B::print(self, key_code::BACKSPACE))
    }

    fn end_line(&mut self, editor: &Editor, broken: bool) -> Result<(), Error> {
        self.charge(self.costs.end_line);
        B::print(self, key_code::ENTER)?;
        match (editor.purpose, broken) {
            (Purpose::Command, false) => self.basic.enter(&editor.text),
            (Purpose::Command, true) => self.begin_line(Purpose::Command),
            (Purpose::Answer, false) => self.basic.supply_line(&editor.text),
            (Purpose::Answer, true) => self.break_off(),
            (Purpose::MachineCode, _) => self.give_line_to_code(&editor.text, broken),
        }
        Ok(())
    }
}
