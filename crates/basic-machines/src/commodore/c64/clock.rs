//! Interrupts, and the time that they take from BASIC.
//!
//! The interpreter counts its own cycles and runs ahead. Before it touches anything that an interrupt could have
//! changed, [`Firmware::catch_up`] winds the count back to each interrupt that fell due, takes it there, and adds the
//! rest again. A run of interrupts that only count jiffies is taken in one step, however long it is.
//!
//! Handlers can leave BASIC no time at all, so a statement waits for them only as long as `ALLOWANCE`. It then
//! finishes without them, and the main loop, which watches the host's clock, runs the handlers that are left.

use basic_chips::commodore::Standard;
use basic_chips::cpu::Mos6502;
use basic_time::Cycles;

use super::address::*;
use super::board::Firmware;
use super::{costs, rom};

/// Interrupts that come closer together than this are run on the processor: scanning the keyboard takes nearly as
/// long, so one may fall due within another.
const SHORTEST_PERIOD: Cycles = Cycles(2_000);
/// An upper bound on the cost of an idle interrupt, which is a little higher when the jiffy count carries.
const IDLE_BOUND: Cycles = costs::interrupt::IDLE.plus(Cycles(16));
/// The furthest ahead that an alarm is set, so that converting its time cannot overflow.
const HORIZON: Cycles = Cycles(1 << 40);
/// The frames that the chips' clock allows for starting the KERNAL and BASIC.
const WARM_UP_FRAMES: u64 = 8;
/// Where the beam is when a program starts, as in the reference recordings.
const START_LINE: u64 = 106;

/// The chips' clock when the machine's reads 0.
pub fn start_time(standard: Standard) -> Cycles {
    standard.frame_cycles() * WARM_UP_FRAMES + standard.line_cycles() * START_LINE
}

impl Firmware<'_> {
    /// Sets the machine's clock to 0, with the first interrupt a whole period away.
    pub fn start_clock(&mut self) {
        self.set_cycles(self.board.vic.processor_cycles_at(start_time(self.board.standard)));
        self.board.vic.forget_raster_effects();
        self.restart_timer();
        self.read_chip(CIA_1 + CIA_INTERRUPTS);
        self.leave_as_idle_interrupt_does();
        self.set_jiffies(0);
    }

    /// Takes the interrupts that have fallen due.
    #[inline]
    pub fn catch_up(&mut self) {
        if self.cycles() >= self.next_due() {
            self.take_interrupts();
        }
    }

    #[inline]
    pub fn next_due(&self) -> Cycles {
        let interrupts = &self.board.interrupts;
        if self.is_masked() { interrupts.nmi_due } else { interrupts.irq_due.min(interrupts.nmi_due) }
    }

    #[inline]
    pub fn is_masked(&self) -> bool {
        self.board.cpu.flag(Mos6502::INTERRUPT_DISABLE)
    }

    /// Lets interrupts in again, as many of the KERNAL's routines do.
    #[inline]
    pub fn unmask(&mut self) {
        if self.is_masked() {
            self.board.cpu.set_flag(Mos6502::INTERRUPT_DISABLE, false);
            self.schedule();
        }
    }

    #[inline(never)]
    fn take_interrupts(&mut self) {
        if self.board.interrupts.backlog == Cycles::ZERO
            && self.skip_idle_interrupts()
            && self.cycles() < self.next_due()
        {
            return;
        }
        if self.is_running_code() {
            // The processor is in use, and will take the interrupts that need it.
            self.with_allowance(|firmware, limit| {
                while firmware.cycles() >= firmware.next_due() && firmware.take_stock_interrupts(limit) {}
                true
            });
        } else {
            self.with_allowance(Self::catch_up_before);
        }
    }

    /// Lends the allowance that is left to `work`, which is given a limit and says whether it finished before it.
    pub fn with_allowance(&mut self, work: fn(&mut Self, Cycles) -> bool) {
        let before = self.cycles() + self.board.interrupts.backlog;
        let has_finished = work(self, self.cycles() + self.board.allowance);
        let taken = (self.cycles() + self.board.interrupts.backlog).saturating_sub(before);
        self.board.allowance = if has_finished { self.board.allowance.saturating_sub(taken) } else { Cycles::ZERO };
        // The main loop renews the allowance, so that each statement has all of it.
        self.basic.wake_at(Cycles::ZERO);
    }

    /// Runs the handlers that have fallen due, and returns whether all ended before the processor reached `limit`.
    pub fn catch_up_before(&mut self, limit: Cycles) -> bool {
        let stock_limit = limit.max(self.cycles() + self.board.allowance);
        loop {
            if self.board.interrupts.in_handler {
                self.run_code(limit);
                if self.board.interrupts.in_handler {
                    return false;
                }
            }
            let (reached, due) = (self.cycles(), self.next_due());
            let backlog = std::mem::take(&mut self.board.interrupts.backlog);
            self.spend(backlog);
            if self.cycles() < due {
                return true;
            }
            if !self.take_stock_interrupts(stock_limit) {
                self.board.interrupts.backlog = self.cycles() - due;
                self.set_cycles(due);
                if reached.min(due) >= limit {
                    return false;
                }
                self.interrupt_basic();
            }
        }
    }

    /// The time between interrupts, if they are all the timer's and go to the KERNAL's own handler.
    #[inline]
    fn stock_period(&self) -> Option<Cycles> {
        let is_stock = self.word(IRQ_VECTOR) == rom::SERVICE_INTERRUPT
            && self.word(DECODE_VECTOR) == rom::DECODE_KEY
            && self.is_rom(rom::SERVICE_INTERRUPT);
        self.board.interrupts.period.filter(|_| is_stock && !self.is_masked())
    }

    /// Whether that handler would only count jiffies.
    #[inline]
    fn is_idle(&self) -> bool {
        self.board.keyboard.is_idle() && self[CURSOR_OFF] != 0 && self.board.cia_1.ports[1].levels() == 0xFF
    }

    /// The stock period, once the inputs up to the next interrupt have arrived, unless one of them is RESTORE.
    fn next_stock_period(&mut self) -> Option<Cycles> {
        let period = self.stock_period()?;
        self.take_inputs(self.board.interrupts.irq_time);
        (self.board.interrupts.nmi_due == Cycles::NEVER).then_some(period)
    }

    /// Takes at least one interrupt without the processor, if that is possible and it falls before `limit`.
    fn take_stock_interrupts(&mut self, limit: Cycles) -> bool {
        if self.skip_idle_interrupts() {
            return true;
        }
        if self.next_stock_period().is_none() || self.board.interrupts.irq_due >= limit {
            return false;
        }
        let rest = self.cycles() - self.board.interrupts.irq_due;
        self.set_cycles(self.cycles() - rest);
        self.serve_whole_interrupt();
        self.spend(rest);
        true
    }

    /// Takes all the idle interrupts that are due in one step, and returns whether there were any.
    fn skip_idle_interrupts(&mut self) -> bool {
        let Some(period) = self.next_stock_period().filter(|_| self.is_idle()) else { return false };
        let (first, last_time) = (self.board.interrupts.irq_time, self.next_input().saturating_sub(Cycles(1)));
        let mut next = first;
        // Each batch makes BASIC later, so that a few more may fall due.
        while let Some(late) = self.now().min(last_time).0.checked_sub(next.0) {
            let count = self.count_idle_jiffies(Cycles(late) / period + 1);
            if count == 0 {
                break;
            }
            next += period * count;
        }
        if next == first {
            return false;
        }
        self.leave_as_idle_interrupt_does();
        self.board.cia_1.read(CIA_INTERRUPTS, next - period);
        self.board.interrupts.irq_time = next;
        self.board.interrupts.irq_due = self.board.vic.processor_cycles_at(next);
        true
    }

    /// Works out when the next interrupts are due. Call it whenever that may have changed.
    pub fn schedule(&mut self) {
        let now = self.now();
        let board = &mut *self.board;
        let asking = board.cia_1.interrupts(now) | board.vic.interrupts(now);
        let irq_time = if asking { now } else { board.cia_1.next_interrupt().min(board.vic.next_interrupt()) };
        let nmi_asking = board.cia_2.interrupts(now);
        board.interrupts.nmi_taken &= nmi_asking;
        let nmi_time = match (board.keyboard.restore_pressed, nmi_asking, board.interrupts.nmi_taken) {
            (true, ..) | (_, true, false) => now,
            (_, true, true) => Cycles::NEVER,
            (_, false, _) => board.cia_2.next_interrupt(),
        };
        let is_steady = !asking && !board.vic.may_interrupt() && nmi_time == Cycles::NEVER;
        board.interrupts.period = board.cia_1.steady_period().filter(|&period| is_steady && period >= SHORTEST_PERIOD);
        let due =
            |time: Cycles| if time == Cycles::NEVER { time } else { board.vic.processor_cycles_at(time.max(now)) };
        (board.interrupts.irq_time, board.interrupts.irq_due) = (irq_time, due(irq_time));
        board.interrupts.nmi_due = due(nmi_time);
        self.set_alarm();
    }

    fn next_input(&self) -> Cycles {
        Cycles(self.board.inputs.next_time())
    }

    /// Applies the inputs that are due by `time`.
    #[inline]
    pub fn take_inputs(&mut self, time: Cycles) {
        while let Some(input) = self.board.inputs.pop_due(time.0) {
            self.board.keyboard.apply(input);
            if self.board.keyboard.restore_pressed {
                self.board.interrupts.nmi_due = self.cycles();
            }
            self.basic.wake_at(Cycles::ZERO);
        }
    }

    /// Brings the interpreter's alarm forward, if it has become too late.
    pub fn set_alarm(&mut self) {
        let alarm = self.alarm();
        self.basic.wake_at(alarm);
    }

    /// A count of cycles up to which the interpreter can run without anything needing attention.
    pub fn alarm(&mut self) -> Cycles {
        let (time, cycles) = (self.next_host_event(), self.cycles());
        let deadline = self.board.vic.processor_cycles_at(time);
        let idle_period = self.stock_period().filter(|_| self.is_idle());
        self.board.interrupts.are_idle = idle_period.is_some();
        match idle_period {
            Some(period) if time >= self.board.interrupts.irq_time => {
                let interrupts = (time - self.board.interrupts.irq_time) / period + 1;
                deadline.saturating_sub(IDLE_BOUND * interrupts).max(cycles + Cycles(1)).min(deadline)
            }
            _ => deadline.min(self.next_due()),
        }
    }

    /// The time of the next input, or of the end of the run if that is sooner; never in the past.
    pub fn next_host_event(&self) -> Cycles {
        let now = self.now();
        self.board.until.min(self.next_input()).clamp(now, now + HORIZON)
    }

    /// Lets time pass until something may happen, or the processor's count reaches `limit`.
    pub fn wait(&mut self, limit: Cycles) {
        let now = self.now();
        let input = self.board.vic.processor_cycles_at(self.next_input().clamp(now, now + HORIZON));
        self.set_cycles(self.cycles().max(input.min(limit).min(self.next_due())));
    }
}
