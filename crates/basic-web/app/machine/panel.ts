import { fill, h, sentence, setText } from "../dom";
import { machineOf } from "../engine/catalogue";
import { computer } from "../engine/thread";
import type { Command, Machine, Project, Status } from "../engine/types";
import { messageOf } from "../widgets";
import type { Display } from "./display";
import { gamepadKeys } from "./gamepad";
import { showHelp } from "./help";
import { HeldKeys } from "./keys";
import type { SavedFiles } from "./saves";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { Teletype } from "./teletype";
import { type Controls, Toolbar } from "./toolbar";
import { keyboard, pad } from "./touch";

/** The emulated seconds that a press of rewind takes back, and each of its repeats. */
const REWIND = { first: 2, repeat: 0.5 };
/** The milliseconds between readings of the screen's characters. */
const TEXT_INTERVAL = 250;

interface Options {
  isDebugged: boolean;
  restart: () => void;
  onStatus?: (status: Status, commands: Command[]) => void;
}

interface Run {
  machine: Machine;
  display: Display;
  saves: SavedFiles;
  /** What the user has done since the last frame. */
  commands: Command[];
  status?: Status;
}

/** A machine with its controls, which is played on the `computer` thread. */
export class MachinePanel {
  readonly element: HTMLElement;
  private readonly stage = h("div", { class: "stage" });
  private readonly message = h("p", { class: "overlay", role: "status" });
  private readonly keyboard = h("div", { class: "keyboard-slot", hidden: true });
  private readonly pad = h("div", { class: "pad-slot", hidden: true });
  private readonly controls: Controls;
  private readonly toolbar: Toolbar;
  private readonly speaker = new Speaker();
  private readonly listeners = new AbortController();
  private run: Run | undefined;
  /** Runs begin and end one at a time, so that each has all that the last one saved. */
  private changing: Promise<unknown> = Promise.resolve();

  readonly send = (command: Command): void => {
    this.run?.commands.push(command);
  };

  constructor(private readonly options: Options) {
    this.controls = this.makeControls();
    this.toolbar = new Toolbar(this.controls);
    const parts = [this.stage, this.toolbar.element, this.pad, this.keyboard];
    this.element = h(
      "section",
      { class: "machine", "aria-label": "Machine" },
      h("div", { class: "cabinet" }, ...parts),
    );
    this.pad.append(pad(this.send));
    if (matchMedia("(pointer: coarse)").matches) {
      this.toolbar.pad.click();
      if (innerHeight > innerWidth) this.toolbar.keyboard.click();
    }
    this.listen();
  }

  /** Starts a project in place of whatever runs. If it cannot start, the machine is left switched off. */
  start(project: Project, saves: SavedFiles, commands: Command[] = [], takesFocus = self === top): Promise<void> {
    const focused = document.activeElement;
    return this.change(async () => {
      await this.stop();
      const machine = machineOf(project);
      await computer.ask((engine) => engine.start(project, saves.all(), this.options.isDebugged));
      const display = machine.hasScreen ? new Screen(machine, this.send) : new Teletype(machine, this.send);
      this.element.dataset.display = machine.hasScreen ? "screen" : "paper";
      fill(this.stage, [display.element, this.message]);
      fill(this.keyboard, [keyboard(machine, this.send)]);
      this.toolbar.fit(machine);
      // Someone who has gone on to something else in the meantime keeps the keyboard.
      if (takesFocus && [focused, document.body].includes(document.activeElement)) display.focus();
      void this.play((this.run = { machine, display, saves, commands }));
    });
  }

  /** Says in place of the picture why there is none. */
  showTrouble(message: string): void {
    fill(this.stage, [h("p", { class: "trouble message", role: "alert" }, sentence(message))]);
  }

  close(): Promise<void> {
    this.listeners.abort();
    return this.change(() => this.stop());
  }

  /** Puts all that the program has written so far into the storage. */
  async flush(): Promise<void> {
    if (!this.run) return;
    this.send("flush");
    await this.step(this.run, 0).catch(() => undefined);
  }

  private change(work: () => Promise<void>): Promise<void> {
    computer.stopIfHung();
    const done = this.changing.then(work);
    this.changing = done.catch(() => undefined);
    return done;
  }

  private async stop(): Promise<void> {
    const flushed = this.flush();
    this.run = undefined;
    await flushed;
  }

  /** The machine is told how much time has passed, so its speed is the same whatever the display's refresh rate. */
  private async play(run: Run): Promise<void> {
    const gamepad = new HeldKeys(this.send);
    let [last, lastRead] = [performance.now(), 0];
    try {
      while (this.run === run) {
        const [now, nextPicture] = [performance.now(), new Promise(requestAnimationFrame)];
        if (run.machine.hasScreen) gamepad.hold(gamepadKeys());
        await this.step(run, (now - last) * this.speaker.pace);
        last = now;
        if (run.display instanceof Screen && now - lastRead > TEXT_INTERVAL) {
          lastRead = now;
          run.display.describe(await computer.ask((engine) => engine.screenText()));
        }
        await nextPicture;
      }
    } catch (cause) {
      if (this.run !== run) return;
      this.run = undefined;
      this.showTrouble(messageOf(cause));
    }
  }

  private async step(run: Run, elapsed: number): Promise<void> {
    const commands = run.commands.splice(0);
    const frame = await computer.ask((engine) => engine.frame(commands, elapsed));
    const { status } = frame;
    run.saves.update(status.saves);
    if (this.run !== run) return;
    run.status = status;
    run.display.show(frame);
    this.speaker.play(frame.samples);
    if (status.paper?.hasRung) this.speaker.ring();
    this.toolbar.show(status);
    const message = status.message ?? (status.isPaused ? "paused" : "");
    setText(this.message, message.charAt(0).toUpperCase() + message.slice(1));
    this.options.onStatus?.(status, commands);
  }

  private makeControls(): Controls {
    return {
      pause: () => {
        this.send({ pause: !this.run?.status?.isPaused });
      },
      restart: this.options.restart,
      rewind: (isRepeat) => {
        this.send({ rewind: isRepeat ? REWIND.repeat : REWIND.first });
      },
      fastForward: this.send.bind(this, "fastForward"),
      interrupt: this.send.bind(this, { tap: "Break" }),
      mute: (isMuted) => (this.speaker.isMuted = isMuted),
      showKeyboard: (isShown) => (this.keyboard.hidden = !isShown),
      showPad: (isShown) => (this.pad.hidden = !isShown),
      help: () => {
        if (this.run) showHelp(this.run.machine, this.send);
      },
      fullScreen: () =>
        void (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen()),
    };
  }

  private listen(): void {
    const { signal } = this.listeners;
    // After a click on a button the keys must still go to the game. One that was reached by Tab keeps the focus.
    this.toolbar.element.addEventListener(
      "click",
      ({ detail }) => {
        if (detail > 0 && this.run && (this.run.machine.hasScreen || matchMedia("(pointer: fine)").matches))
          this.run.display.focus();
      },
      { capture: true },
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "F11") this.controls.rewind(event.repeat);
      else if (event.key === "F10" && !event.repeat) this.controls.fastForward();
      else if (event.key === "F9" && !event.repeat) this.controls.pause();
      if (["F9", "F10", "F11"].includes(event.key)) event.preventDefault();
    });
    const paste = (event: ClipboardEvent): void => {
      if (document.activeElement !== this.run?.display.element) return;
      this.send({ paste: event.clipboardData?.getData("text") ?? "" });
    };
    document.addEventListener("paste", paste, { signal });
    // A page that is hidden may never be shown again.
    document.addEventListener("visibilitychange", () => void (document.hidden && this.flush()), { signal });
  }
}
